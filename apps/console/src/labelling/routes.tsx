import './labelling.css';
import type { RouteObject } from 'react-router';
import { Needs } from '../shell/shell';
import { CollectionList } from './collection-list';
import { CollectionRoute, type Scope } from './desk';
import { ProgressPage } from './progress-page';
import { LabellingTaskList } from './task-list';
import { LabellingTaskPage } from './task-page';
import { NamedTeacher } from './teacher';

const collectionRoute = (scope: Scope): RouteObject => ({
  path: `labelling/${scope}/:reference`,
  element: <CollectionRoute scope={scope} />,
  children: [
    { element: <Needs permission="create" />, children: [{ path: 'progress', element: <ProgressPage /> }] },
    {
      element: <NamedTeacher />,
      children: [
        { index: true, element: <LabellingTaskList /> },
        { path: ':position', element: <LabellingTaskPage /> },
      ],
    },
  ],
});

export const labellingRoutes: RouteObject[] = [
  { path: 'labelling', element: <CollectionList scope="datasets" /> },
  { path: 'labelling/runs', element: <CollectionList scope="runs" /> },
  { path: 'labelling/samples', element: <CollectionList scope="samples" /> },
  collectionRoute('datasets'),
  collectionRoute('runs'),
  collectionRoute('samples'),
];
