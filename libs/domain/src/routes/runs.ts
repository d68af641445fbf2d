import { z } from 'zod';
import { Job } from '../job';
import { DryRun, Pace, RejudgeRequest, Run, RunRequest, StartedRun } from '../run';
import { Stage, Trial, TrialSummary } from '../trial';
import { pageOf, PageQuery, QueryInt, type Route } from './route';

export const TrialQuery = PageQuery.extend({
  cell: QueryInt.optional(),
  item: QueryInt.optional(),
  label: z.string().optional(),
  stage: Stage.optional(),
  /** Only trials that have this mark, and only those that lack that one. See a run's `metric_info`. */
  with_mark: z.string().optional(),
  without_mark: z.string().optional(),
  /** `desc` lists the trials before the cursor. */
  order: z.enum(['asc', 'desc']).default('asc'),
});
export type TrialQuery = z.infer<typeof TrialQuery>;

export const runRoutes = {
  createRun: {
    method: 'POST',
    path: '/v1/runs',
    summary: 'Start a run, or continue or reuse the one with the same identity.',
    needs: 'create',
    body: RunRequest,
    response: StartedRun,
    status: 201,
    audit: 'run.create',
  },
  dryRun: {
    method: 'POST',
    path: '/v1/dry-runs',
    summary: "Estimate a run's calls, tokens and cost. No model is called.",
    needs: 'create',
    body: RunRequest,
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
    audit: 'run.import',
  },
  listRuns: {
    method: 'GET',
    path: '/v1/runs',
    summary: "List runs, newest first. An unfinished run's metrics may lag behind its counts.",
    needs: 'read',
    query: PageQuery.extend({ dataset: z.string().optional() }),
    response: pageOf(Run),
  },
  getRun: {
    method: 'GET',
    path: '/v1/runs/{id}',
    summary: 'Show a run with its scores so far.',
    needs: 'read',
    response: Run,
  },
  followRun: {
    method: 'GET',
    path: '/v1/runs/{id}/events',
    summary: "Stream a run's progress until it stops running.",
    needs: 'read',
    response: 'events',
  },
  listTrials: {
    method: 'GET',
    path: '/v1/runs/{id}/trials',
    summary: "List a run's trials, without their text.",
    needs: 'read',
    query: TrialQuery,
    response: pageOf(TrialSummary),
  },
  getTrial: {
    method: 'GET',
    path: '/v1/runs/{id}/trials/{position}',
    summary: 'Show one trial: what the tutor saw, the replay, the verdict and the calls.',
    needs: 'read',
    response: Trial,
  },
  exportRun: {
    method: 'GET',
    path: '/v1/runs/{id}/export',
    summary: "Download leaderboard.csv and a folder for each cell, in the upstream benchmark's layout.",
    needs: 'read',
    response: 'zip',
    audit: 'run.export',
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
    audit: 'run.report',
  },
  resumeRun: {
    method: 'POST',
    path: '/v1/runs/{id}/resume',
    summary: 'Continue a run, and retry its failed trials.',
    needs: 'create',
    body: Pace,
    response: StartedRun,
    audit: 'run.resume',
  },
  pauseRun: {
    method: 'POST',
    path: '/v1/runs/{id}/pause',
    summary: 'Pause a run. Calls in flight are finished and stored.',
    needs: 'create',
    response: Run,
    audit: 'run.pause',
  },
  cancelRun: {
    method: 'POST',
    path: '/v1/runs/{id}/cancel',
    summary: 'Cancel a run. What it has paid for is kept, and it can be resumed.',
    needs: 'create',
    response: Run,
    audit: 'run.cancel',
  },
  rejudgeRun: {
    method: 'POST',
    path: '/v1/runs/{id}/rejudge',
    summary: "Score a run's replays with another judge or scorer, as a new run.",
    needs: 'create',
    body: RejudgeRequest,
    response: StartedRun,
    status: 201,
    audit: 'run.rejudge',
  },
  dryRejudge: {
    method: 'POST',
    path: '/v1/runs/{id}/rejudge/dry-run',
    summary: "Estimate what scoring a run's replays again would take. No model is called.",
    needs: 'create',
    body: RejudgeRequest,
    response: DryRun,
  },
  deleteRun: {
    method: 'DELETE',
    path: '/v1/runs/{id}',
    summary: 'Delete a run with its trials and calls.',
    needs: 'administer',
    response: z.object({ id: z.string() }),
    audit: 'run.delete',
  },
} as const satisfies Record<string, Route>;
