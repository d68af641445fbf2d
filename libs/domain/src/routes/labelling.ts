import { z } from 'zod';
import { DatasetRequest } from '../dataset';
import { Job } from '../job';
import { Collection, LabellingProgress, OwnVote, LabellingTask, LabellingTaskSummary } from '../labelling';
import { CorrectedCell, SampleRequest } from '../sample';
import { datasetRoutes } from './datasets';
import { defineRoutes, createPageSchema, PageQuery, QueryInt } from './route';

/** Who is labelling, where the server asks for no key. Only its keyed hash is stored. With a key it is ignored. */
const Teacher = z.strictObject({ teacher: z.string().trim().min(1).max(100).optional() });
const ShortPage = PageQuery.extend({ limit: QueryInt.min(1).max(100).default(25) });

const collections = {
  method: 'GET',
  needs: 'label',
  query: ShortPage,
  response: createPageSchema(Collection),
} as const;
const filteredCollections = {
  ...collections,
  /** With a `reference`, the list has only what that dataset or run offers, which may be nothing. */
  query: ShortPage.extend({ reference: z.string().max(200).optional() }),
} as const;
const collection = { method: 'GET', needs: 'label', response: Collection } as const;
const tasks = {
  method: 'GET',
  needs: 'label',
  query: ShortPage.extend(Teacher.shape),
  response: createPageSchema(LabellingTaskSummary),
} as const;
const task = { method: 'GET', needs: 'label', query: Teacher, response: LabellingTask } as const;
const vote = { method: 'PUT', needs: 'label', query: Teacher, body: OwnVote, response: OwnVote } as const;
const progress = { method: 'GET', needs: 'create', response: LabellingProgress } as const;

export const labellingRoutes = defineRoutes({
  listDatasetCollections: {
    ...filteredCollections,
    path: '/v1/labelling/datasets',
    summary: 'List the datasets that can be labelled, newest first.',
  },
  getDatasetCollection: {
    ...collection,
    path: '/v1/datasets/{name}/labelling',
    summary: 'Show what a dataset offers to label. A frozen version stands for the one that it was made from.',
  },
  listDatasetTasks: {
    ...tasks,
    path: '/v1/datasets/{name}/labelling/tasks',
    summary: "List a dataset's transcripts or cases, with how far the caller has got in each.",
  },
  getDatasetTask: {
    ...task,
    path: '/v1/datasets/{name}/labelling/tasks/{position}',
    summary: "Show a transcript or a case with the caller's own votes. Only an arbiter is shown others'.",
  },
  saveDatasetVote: {
    ...vote,
    path: '/v1/datasets/{name}/labelling/tasks/{position}/vote',
    summary: "Save the caller's draft, or hand it in.",
  },
  withdrawDatasetVote: {
    method: 'DELETE',
    path: '/v1/datasets/{name}/labelling/tasks/{position}/vote',
    summary: "Delete the caller's vote or draft. With `replaces`, only if it is still at that revision.",
    needs: 'label',
    query: Teacher.extend({ part: OwnVote.shape.part, replaces: z.coerce.number().int().min(0).optional() }),
    response: z.object({ part: z.string() }),
  },
  getDatasetProgress: {
    ...progress,
    path: '/v1/datasets/{name}/labelling/progress',
    summary: 'Show how much of a dataset is labelled, and how far teachers agree.',
  },
  freezeVotes: {
    method: 'POST',
    path: '/v1/datasets/{name}/labelling/freeze',
    summary: "Build the dataset's next version from the votes that were handed in.",
    needs: 'create',
    body: DatasetRequest.pick({ models: true }),
    response: Job,
    status: 202,
    audit: { action: 'labels.freeze', subject: 'params.name' },
    log: { job_id: 'response.id' },
  },
  listRunCollections: {
    ...filteredCollections,
    path: '/v1/labelling/runs',
    summary: 'List the runs whose replays can be labelled, newest first.',
  },
  getRunCollection: {
    ...collection,
    path: '/v1/runs/{id}/labelling',
    summary: 'Show what a run offers to label.',
    log: { run_id: 'params.id' },
  },
  listRunTasks: {
    ...tasks,
    path: '/v1/runs/{id}/labelling/tasks',
    summary: "List a run's replays, in a shuffled order that is the same for everyone.",
    log: { run_id: 'params.id' },
  },
  getRunTask: {
    ...task,
    path: '/v1/runs/{id}/labelling/tasks/{position}',
    summary: "Show a replay with the caller's own vote, and without its tutor, gold label or verdict.",
    log: { run_id: 'params.id' },
  },
  saveRunVote: {
    ...vote,
    path: '/v1/runs/{id}/labelling/tasks/{position}/vote',
    summary: "Save the caller's labels of a replay, or hand them in.",
    log: { run_id: 'params.id' },
  },
  getRunProgress: {
    ...progress,
    path: '/v1/runs/{id}/labelling/progress',
    summary: "Show how many of a run's replays are labelled, and how far teachers agree.",
    log: { run_id: 'params.id' },
  },
  exportLabels: {
    method: 'GET',
    path: '/v1/runs/{id}/labelling/export',
    summary: "Download the labels of a run's replays as labels.jsonl, which `calibrate` reads.",
    needs: 'create',
    response: 'zip',
    audit: { action: 'labels.export', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  uploadLabels: {
    method: 'POST',
    path: '/v1/runs/{id}/labelling/uploads',
    summary: "Make an upload of the labels of a run's replays, to start a calibration with.",
    needs: 'create',
    response: datasetRoutes.createUpload.response,
    status: 201,
    audit: { action: 'labels.upload', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  drawSample: {
    method: 'PUT',
    path: '/v1/runs/{id}/sample',
    summary: "Draw a finished run's trials at random for teachers to label, until each cell's sample has this size.",
    needs: 'create',
    body: SampleRequest,
    response: Collection,
    audit: { action: 'sample.draw', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  listSampleCollections: {
    ...collections,
    path: '/v1/labelling/samples',
    summary: 'List the runs that have a random sample to label, newest first.',
  },
  getSampleCollection: {
    ...collection,
    path: '/v1/runs/{id}/sample',
    summary: "Show how much a run's random sample offers to label.",
    log: { run_id: 'params.id' },
  },
  listSampleTasks: {
    ...tasks,
    path: '/v1/runs/{id}/sample/tasks',
    summary: "List a run's random sample, in the order of drawing.",
    log: { run_id: 'params.id' },
  },
  getSampleTask: {
    ...task,
    path: '/v1/runs/{id}/sample/tasks/{position}',
    summary: "Show a drawn trial with its questions and the caller's own vote, and without its tutor or verdicts.",
    log: { run_id: 'params.id' },
  },
  saveSampleVote: {
    ...vote,
    path: '/v1/runs/{id}/sample/tasks/{position}/vote',
    summary: "Save the caller's labels of a drawn trial, or hand them in.",
    log: { run_id: 'params.id' },
  },
  getSampleProgress: {
    ...progress,
    path: '/v1/runs/{id}/sample/progress',
    summary: "Show how much of a run's random sample is labelled, and how far teachers agree.",
    log: { run_id: 'params.id' },
  },
  getCorrected: {
    method: 'GET',
    path: '/v1/runs/{id}/corrected',
    summary: "Show the means of each cell that has a random sample, corrected by teachers' labels.",
    needs: 'read',
    response: z.object({ cells: z.array(CorrectedCell) }),
    log: { run_id: 'params.id' },
  },
});
