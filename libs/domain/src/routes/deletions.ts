import { Deletion } from '../deletion';
import { defineRoutes } from './route';

export const deletionRoutes = defineRoutes({
  previewDatasetDeletion: {
    method: 'GET',
    path: '/v1/datasets/{name}/deletion',
    summary: 'Show what would go with every version of a dataset, or with NAME@VERSION. It deletes nothing.',
    needs: 'administer',
    response: Deletion,
  },
  previewRunDeletion: {
    method: 'GET',
    path: '/v1/runs/{id}/deletion',
    summary: 'Show what would go with a run. It deletes nothing.',
    needs: 'administer',
    response: Deletion,
    log: { run_id: 'params.id' },
  },
});
