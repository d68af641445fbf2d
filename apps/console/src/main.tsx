import './jitless';
import { createBrowserRouter } from 'react-router';
import { mount } from './shell/mount';
import { PROJECT_BASE } from './shell/project-address';
import { routes } from './routes';

mount(createBrowserRouter(routes, { basename: PROJECT_BASE || '/' }));
