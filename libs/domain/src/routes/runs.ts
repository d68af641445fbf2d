import { z } from 'zod';
import { Excerpted } from '../conversation';
import { Job } from '../job';
import { DryRun, RunOptions, RejudgeRequest, Run, RunRequest, ScoreRequest, StartedRun } from '../run';
import { NamingChange } from '../run-naming';
import { Mode } from '../settings';
import { Stage, Trial, TrialMiss, TrialSummary } from '../trial';
import { defineRoutes, createPageSchema, PageQuery, QueryInt } from './route';

export const TrialQuery = PageQuery.extend({
  cell: QueryInt.optional(),
  item: QueryInt.optional(),
  label: z.string().optional(),
  /** `KEY=VALUE`: only the trials of that slice. */
  tag: z
    .string()
    .regex(/^[^=\0]+=[^\0]*$/, 'must be KEY=VALUE')
    .optional(),
  stage: Stage.optional(),
  /** Only trials that have this mark, and only those that lack that one. See a run's `metric_info`. */
  with_mark: z.string().optional(),
  without_mark: z.string().optional(),
  /** `desc` lists the trials before the cursor. */
  order: z.enum(['asc', 'desc']).default('asc'),
});
export type TrialQuery = z.infer<typeof TrialQuery>;

export const MissQuery = PageQuery.extend({ metric: z.string().max(200), cell: QueryInt.optional() });
export type MissQuery = z.infer<typeof MissQuery>;

export const runRoutes = defineRoutes({
  createRun: {
    method: 'POST',
    path: '/v1/runs',
    summary: 'Start a run, or continue or reuse the one with the same identity.',
    needs: 'create',
    body: RunRequest,
    response: StartedRun,
    status: 201,
    audit: { action: 'run.create', subject: 'response.id' },
    log: { run_id: 'response.id' },
  },
  dryRun: {
    method: 'POST',
    path: '/v1/dry-runs',
    summary: "Estimate a run's calls, tokens and cost. No model is called.",
    needs: 'create',
    body: RunRequest,
    response: DryRun,
  },
  scoreConversations: {
    method: 'POST',
    path: '/v1/scores',
    summary: 'Start a run that judges conversations as they were said, or continue or reuse the same one.',
    needs: 'create',
    body: ScoreRequest,
    response: StartedRun,
    status: 201,
    audit: { action: 'run.create', subject: 'response.id' },
    log: { run_id: 'response.id' },
  },
  dryScore: {
    method: 'POST',
    path: '/v1/dry-scores',
    summary: 'Estimate what scoring conversations would cost. No model is called.',
    needs: 'create',
    body: ScoreRequest,
    response: DryRun,
  },
  importRuns: {
    method: 'POST',
    path: '/v1/imports',
    summary: "Make a run from an upload of upstream's results. No model is called.",
    needs: 'create',
    body: z.strictObject({ upload_id: z.string(), dataset: z.string() }),
    response: Job,
    status: 202,
    audit: { action: 'run.import', subject: 'response.id' },
    log: { job_id: 'response.id' },
  },
  listRuns: {
    method: 'GET',
    path: '/v1/runs',
    summary: "List runs, newest first. An unfinished run's metrics may lag behind its counts.",
    needs: 'read',
    query: PageQuery.extend({ dataset: z.string().optional() }),
    response: createPageSchema(Run),
  },
  getRun: {
    method: 'GET',
    path: '/v1/runs/{id}',
    summary: 'Show a run with its scores so far.',
    needs: 'read',
    response: Run,
    log: { run_id: 'params.id' },
  },
  editRun: {
    method: 'PATCH',
    path: '/v1/runs/{id}',
    summary: "Change a run's name and tags. Null removes one, and what is left out stays.",
    needs: 'create',
    body: NamingChange,
    response: Run,
    audit: { action: 'run.edit', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  followRun: {
    method: 'GET',
    path: '/v1/runs/{id}/events',
    summary: "Stream a run's progress until it stops running.",
    needs: 'read',
    response: 'events',
    log: { run_id: 'params.id' },
  },
  getRunPrompts: {
    method: 'GET',
    path: '/v1/runs/{id}/prompts',
    summary: "Show the text of each of a run's prompt modes.",
    needs: 'read',
    response: z.object({ modes: z.array(Mode) }),
    log: { run_id: 'params.id' },
  },
  listTrials: {
    method: 'GET',
    path: '/v1/runs/{id}/trials',
    summary: "List a run's trials, without their text.",
    needs: 'read',
    query: TrialQuery,
    response: createPageSchema(TrialSummary.extend(Excerpted.shape)),
    log: { run_id: 'params.id' },
  },
  listMisses: {
    method: 'GET',
    path: '/v1/runs/{id}/misses',
    summary: "List a run's misses of one metric, worst first, each with its quotation.",
    needs: 'read',
    query: MissQuery,
    response: createPageSchema(TrialMiss.extend(Excerpted.shape)),
    log: { run_id: 'params.id' },
  },
  getTrial: {
    method: 'GET',
    path: '/v1/runs/{id}/trials/{position}',
    summary: 'Show one trial: what the tutor saw, the replay, the verdict and the calls.',
    needs: 'read',
    response: Trial,
    log: { run_id: 'params.id' },
  },
  exportRun: {
    method: 'GET',
    path: '/v1/runs/{id}/export',
    summary: "Download leaderboard.csv and a folder for each cell, in the upstream benchmark's layout.",
    needs: 'read',
    response: 'zip',
    audit: { action: 'run.export', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  getReport: {
    method: 'GET',
    path: '/v1/report',
    summary: 'Download a report on some runs: one HTML file that needs no network.',
    needs: 'read',
    query: z.strictObject({
      runs: z.string().regex(/^[^,]+(,[^,]+){0,19}$/, 'must be 1 to 20 run ids, with commas between them'),
      /** `false` leaves out the text of every conversation. */
      text: z.enum(['true', 'false']).default('true'),
    }),
    response: 'html',
    audit: { action: 'run.report', subject: 'query.runs' },
  },
  resumeRun: {
    method: 'POST',
    path: '/v1/runs/{id}/resume',
    summary: 'Continue a run, and retry its failed trials.',
    needs: 'create',
    body: RunOptions,
    response: StartedRun,
    audit: { action: 'run.resume', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  pauseRun: {
    method: 'POST',
    path: '/v1/runs/{id}/pause',
    summary: 'Pause a run. Calls in flight are finished and stored.',
    needs: 'create',
    response: Run,
    audit: { action: 'run.pause', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  cancelRun: {
    method: 'POST',
    path: '/v1/runs/{id}/cancel',
    summary: 'Cancel a run. What it has paid for is kept, and it can be resumed.',
    needs: 'create',
    response: Run,
    audit: { action: 'run.cancel', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  rejudgeRun: {
    method: 'POST',
    path: '/v1/runs/{id}/rejudge',
    summary: "Score a run's replays with another judge or scorer, as a new run.",
    needs: 'create',
    body: RejudgeRequest,
    response: StartedRun,
    status: 201,
    audit: { action: 'run.rejudge', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  dryRejudge: {
    method: 'POST',
    path: '/v1/runs/{id}/rejudge/dry-run',
    summary: "Estimate what scoring a run's replays again would take. No model is called.",
    needs: 'create',
    body: RejudgeRequest,
    response: DryRun,
    log: { run_id: 'params.id' },
  },
  deleteRun: {
    method: 'DELETE',
    path: '/v1/runs/{id}',
    summary: 'Delete a run with its trials and calls.',
    needs: 'administer',
    response: z.object({ id: z.string() }),
    audit: { action: 'run.delete', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
});
