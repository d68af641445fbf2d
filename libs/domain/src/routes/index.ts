import { analysisRoutes } from './analysis';
import { accessRoutes } from './access';
import { datasetRoutes } from './datasets';
import { decisionRoutes } from './decisions';
import { deletionRoutes } from './deletions';
import { erasureRoutes } from './erasures';
import { labellingRoutes } from './labelling';
import { previewRoutes } from './previews';
import { projectRoutes } from './projects';
import { runRoutes } from './runs';

export const routes = {
  ...datasetRoutes,
  ...runRoutes,
  ...decisionRoutes,
  ...analysisRoutes,
  ...projectRoutes,
  ...accessRoutes,
  ...deletionRoutes,
  ...erasureRoutes,
  ...previewRoutes,
  ...labellingRoutes,
};
export type Routes = typeof routes;

export { SliceQuery } from './analysis';
export * from './route';
export { MissQuery, TrialQuery } from './runs';
