import { datasetRoutes } from './datasets';
import { decisionRoutes } from './decisions';
import { labellingRoutes } from './labelling';
import { previewRoutes } from './previews';
import { projectRoutes } from './projects';
import { runRoutes } from './runs';

export const routes = {
  ...datasetRoutes,
  ...runRoutes,
  ...decisionRoutes,
  ...projectRoutes,
  ...previewRoutes,
  ...labellingRoutes,
};
export type Routes = typeof routes;

export * from './route';
export { MissQuery, TrialQuery } from './runs';
