import type { RouteObject } from 'react-router';
import { PatternsPage } from './analysis/patterns-page';
import { SlicesPage } from './analysis/slices-page';
import { TrendsPage } from './analysis/trends-page';
import { adminRoute } from './admin/routes';
import { Compare } from './compare/compare';
import { DatasetList } from './datasets/dataset-list';
import { DatasetPage, DatasetRoute } from './datasets/dataset-page';
import { ItemPage } from './datasets/item-page';
import { GatePage } from './gate/gate-page';
import { CalibrateFile } from './labelling/calibrate-file';
import { labellingRoutes } from './labelling/routes';
import { Leaderboard } from './leaderboard/leaderboard';
import { CheckModel } from './models/check-model';
import { NewRun } from './runs/new-run';
import { runRoute } from './runs/routes';
import { RunList } from './runs/run-list';
import { Home, Needs, Shell } from './shell/shell';
import { SignedIn } from './shell/signed-in';
import { Broken, NotFound } from './shell/states';
import { uploadRoutes } from './upload/routes';

const readingRoutes: RouteObject[] = [
  { path: 'runs', element: <RunList /> },
  {
    ...runRoute,
    index: false,
    children: [
      ...runRoute.children!,
      { path: 'slices', element: <SlicesPage /> },
      { path: 'patterns', element: <PatternsPage /> },
      { path: 'gate', element: <GatePage /> },
    ],
  },
  { path: 'compare', element: <Compare /> },
  { path: 'trends', element: <TrendsPage /> },
  { path: 'leaderboard', element: <Leaderboard /> },
  { path: 'datasets', element: <DatasetList /> },
  {
    path: 'datasets/:name',
    element: <DatasetRoute />,
    children: [
      { index: true, element: <DatasetPage /> },
      { path: 'items/:position', element: <ItemPage /> },
    ],
  },
];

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
          { element: <Needs permission="read" />, children: readingRoutes },
          {
            element: <Needs permission="create" />,
            children: [
              { path: 'runs/new', element: <NewRun /> },
              { path: 'calibrate', element: <CalibrateFile /> },
              { path: 'models/check', element: <CheckModel /> },
              ...uploadRoutes,
            ],
          },
          { element: <Needs permission="label" />, children: labellingRoutes },
          { element: <Needs permission="administer" />, children: [adminRoute] },
          { path: '*', element: <NotFound /> },
        ],
      },
    ],
  },
];
