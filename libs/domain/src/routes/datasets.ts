import { z } from 'zod';
import { Excerpted } from '../conversation';
import { Dataset, DatasetRequest, ItemSummary, MissesRequest } from '../dataset';
import { Job } from '../job';
import { defineRoutes, createPageSchema, PageQuery } from './route';

export const datasetRoutes = defineRoutes({
  createUpload: {
    method: 'POST',
    path: '/v1/uploads',
    summary: 'Hand in files. They wait encrypted until a job has read them, or for an hour.',
    needs: 'create',
    body: 'files',
    response: z.object({ id: z.string(), files: z.int(), bytes: z.int() }),
    status: 201,
  },
  createDataset: {
    method: 'POST',
    path: '/v1/datasets',
    summary: 'Build a dataset, or its next version, from an upload.',
    needs: 'create',
    body: DatasetRequest,
    response: Job,
    status: 202,
    audit: { action: 'dataset.create', subject: 'body.name' },
    log: { job_id: 'response.id' },
  },
  cutMisses: {
    method: 'POST',
    path: '/v1/runs/{id}/moments',
    summary: 'Build a dataset of moments, by cutting scored conversations just before their first miss of a criterion.',
    needs: 'create',
    body: MissesRequest,
    response: Job,
    status: 202,
    audit: { action: 'dataset.create', subject: 'body.name' },
    log: { run_id: 'params.id', job_id: 'response.id' },
  },
  getJob: {
    method: 'GET',
    path: '/v1/jobs/{id}',
    summary: 'See whether a job has ended, and its result.',
    needs: 'create',
    response: Job,
    log: { job_id: 'response.id' },
  },
  listDatasets: {
    method: 'GET',
    path: '/v1/datasets',
    summary: 'List dataset versions, newest first.',
    needs: 'read',
    query: PageQuery,
    response: createPageSchema(Dataset),
  },
  getDataset: {
    method: 'GET',
    path: '/v1/datasets/{name}',
    summary: 'Show the latest version of a dataset, or NAME@VERSION.',
    needs: 'read',
    response: Dataset,
  },
  listItems: {
    method: 'GET',
    path: '/v1/datasets/{name}/items',
    summary: "List a dataset's items.",
    needs: 'read',
    query: PageQuery.extend({
      label: z.string().optional(),
      /** `desc` lists the items before the cursor. */
      order: z.enum(['asc', 'desc']).optional(),
    }),
    response: createPageSchema(ItemSummary.extend(Excerpted.shape)),
  },
  getItem: {
    method: 'GET',
    path: '/v1/datasets/{name}/items/{position}',
    summary: 'Show one item.',
    needs: 'read',
    response: ItemSummary.extend({ scene: z.unknown() }),
  },
  revealItem: {
    method: 'POST',
    path: '/v1/datasets/{name}/items/{item}/reveal',
    summary: "Decrypt the id that a conversation has in the team's own log. Give the item's position or its key.",
    needs: 'administer',
    response: z.object({ id: z.string(), item: z.string().describe('NAME@VERSION/KEY, as the audit log has it.') }),
    audit: { action: 'conversation.reveal', subject: 'response.item' },
  },
  exportDataset: {
    method: 'GET',
    path: '/v1/datasets/{name}/export',
    summary: "Download a dataset in its upstream benchmark's layout.",
    needs: 'read',
    response: 'zip',
    audit: { action: 'dataset.export', subject: 'params.name' },
  },
  deleteDataset: {
    method: 'DELETE',
    path: '/v1/datasets/{name}',
    summary: 'Delete every version of a dataset, or NAME@VERSION, with the runs on it.',
    needs: 'administer',
    response: z.object({ name: z.string(), versions: z.int(), runs: z.int() }),
    audit: { action: 'dataset.delete', subject: 'params.name' },
  },
});
