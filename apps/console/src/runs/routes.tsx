import type { RouteObject } from 'react-router';
import { MissList } from '../misses/miss-list';
import { ResultsRoute } from '../results/results';
import { TrialList } from '../trials/trial-list';
import { TrialPage } from '../trials/trial-page';
import { RunRoute } from './run-page';

/** The views of one run, which the console and a report share. */
export const runRoute: RouteObject = {
  path: 'runs/:id',
  element: <RunRoute />,
  children: [
    { index: true, element: <ResultsRoute /> },
    { path: 'misses', element: <MissList /> },
    { path: 'trials', element: <TrialList /> },
    { path: 'trials/:position', element: <TrialPage /> },
  ],
};
