import { datasetRoutes } from './datasets';
import { decisionRoutes } from './decisions';
import { projectRoutes } from './projects';
import { runRoutes } from './runs';

export const routes = { ...datasetRoutes, ...runRoutes, ...decisionRoutes, ...projectRoutes };
export type Routes = typeof routes;

export * from './route';
export { TrialQuery } from './runs';
