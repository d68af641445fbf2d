import './jitless';
import { createBrowserRouter } from 'react-router';
import { routes } from './routes';
import { mount } from './shell/mount';

mount(createBrowserRouter(routes));
