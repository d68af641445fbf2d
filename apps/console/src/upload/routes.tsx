import './upload.css';
import type { RouteObject } from 'react-router';
import { ChooseFiles } from './choose-files';
import { PreviewPage } from './preview-page';

export const uploadRoutes: RouteObject[] = [
  { path: 'upload', element: <ChooseFiles /> },
  { path: 'upload/conversations', element: <ChooseFiles key="conversations" main="conversations" /> },
  { path: 'upload/:upload', element: <PreviewPage /> },
];
