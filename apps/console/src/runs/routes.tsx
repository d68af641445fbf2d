import type { RouteObject } from 'react-router';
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
    { path: 'trials', element: <TrialList /> },
    { path: 'trials/:position', element: <TrialPage /> },
  ],
};
