import './jitless';
import { createBrowserRouter } from 'react-router';
import { mount } from './shell/mount';
import { routes } from './routes';

mount(createBrowserRouter(routes));
