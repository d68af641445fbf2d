import type { RouteObject } from 'react-router';
import { labellingRoutes } from './labelling/routes';
import { Home, Needs, Shell } from './shell/shell';
import { SignedIn } from './shell/sign-in';
import { Broken, NotFound } from './shell/states';
import { uploadRoutes } from './upload/routes';

export const routes: RouteObject[] = [
  {
    element: (
      <SignedIn>
        <Shell />
      </SignedIn>
    ),
    children: [
      {
        errorElement: <Broken />,
        children: [
          { index: true, element: <Home /> },
          { element: <Needs permission="create" />, children: uploadRoutes },
          { element: <Needs permission="label" />, children: labellingRoutes },
          { path: '*', element: <NotFound /> },
        ],
      },
    ],
  },
];
