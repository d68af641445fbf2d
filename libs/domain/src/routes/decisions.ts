import { z } from 'zod';
import { Calibration, CalibrationRequest, CalibrationSummary } from '../calibration';
import { CellReference, Comparison, ComparisonRequest, Leaderboard, LeaderboardQuery } from '../decision';
import { Dismissal, DismissalRequest, NamedDismissal } from '../dismissal';
import { Gate, GateRequest } from '../gate';
import { Job } from '../job';
import { LatencyRequest } from '../latency';
import { ModelCheck, ModelCheckRequest } from '../model-check';
import { defineRoutes, createPageSchema, PageQuery, QueryInt } from './route';

export const decisionRoutes = defineRoutes({
  compare: {
    method: 'GET',
    path: '/v1/comparison',
    summary: 'Compare two runs or cells, paired by item.',
    needs: 'read',
    query: ComparisonRequest,
    response: Comparison,
  },
  listComparable: {
    method: 'GET',
    path: '/v1/runs/{id}/comparable',
    summary: 'List the scored cells of the 100 newest runs that a run, or one of its cells, can be compared with.',
    needs: 'read',
    query: z.strictObject({ cell: QueryInt.default(0) }),
    response: z.object({ cells: z.array(CellReference) }),
    log: { run_id: 'params.id' },
  },
  gate: {
    method: 'POST',
    path: '/v1/gate',
    summary: 'Check a run against minimums, counts of misses and a baseline. A failure is recorded as an event.',
    needs: 'read',
    body: GateRequest,
    response: Gate,
  },
  dismissMiss: {
    method: 'PUT',
    path: '/v1/runs/{id}/trials/{position}/dismissals/{metric}',
    summary: 'Dismiss a miss as a false alarm, so that a gate does not count it. The first reason stands.',
    needs: 'create',
    body: DismissalRequest,
    response: Dismissal,
    audit: { action: 'miss.dismiss', subject: 'response.subject' },
    log: { run_id: 'params.id' },
  },
  restoreMiss: {
    method: 'DELETE',
    path: '/v1/runs/{id}/trials/{position}/dismissals/{metric}',
    summary: 'Have a dismissed miss count again.',
    needs: 'create',
    response: Dismissal,
    audit: { action: 'miss.restore', subject: 'response.subject' },
    log: { run_id: 'params.id' },
  },
  listDismissals: {
    method: 'GET',
    path: '/v1/runs/{id}/dismissals',
    summary: "List a run's dismissals with their reasons, newest first, those since restored too.",
    needs: 'read',
    query: PageQuery,
    response: createPageSchema(NamedDismissal),
    log: { run_id: 'params.id' },
  },
  leaderboard: {
    method: 'GET',
    path: '/v1/leaderboard',
    summary: 'Rank the cells of finished runs, on one board for each setting.',
    needs: 'read',
    query: LeaderboardQuery,
    response: Leaderboard,
  },
  createCalibration: {
    method: 'POST',
    path: '/v1/calibrations',
    summary: "Measure a judge against an upload of people's labels.",
    needs: 'create',
    body: CalibrationRequest,
    response: Job,
    status: 202,
    audit: { action: 'calibration.create', subject: 'response.id' },
    log: { job_id: 'response.id' },
  },
  listCalibrations: {
    method: 'GET',
    path: '/v1/calibrations',
    summary: 'List calibrations, newest first.',
    needs: 'read',
    query: PageQuery,
    response: z.object({
      items: z.array(CalibrationSummary),
      next_cursor: z.string().nullable(),
      /** The newest twenty that are running, or that failed in the last week. */
      unfinished: z.array(Job),
    }),
  },
  getCalibration: {
    method: 'GET',
    path: '/v1/calibrations/{id}',
    summary: 'Show a calibration with its disagreements.',
    needs: 'read',
    response: Calibration,
  },
  deleteCalibration: {
    method: 'DELETE',
    path: '/v1/calibrations/{id}',
    summary: 'Delete a calibration, with the text of its disagreements.',
    needs: 'administer',
    response: CalibrationSummary.pick({ id: true }),
    audit: { action: 'calibration.delete', subject: 'params.id' },
  },
  checkModel: {
    method: 'POST',
    path: '/v1/model-checks',
    summary: 'Send a model one made-up message, and show what was sent, what came back and what was read.',
    needs: 'create',
    body: ModelCheckRequest,
    response: ModelCheck,
    audit: { action: 'model.check', subject: 'body.model' },
  },
  probeLatency: {
    method: 'POST',
    path: '/v1/latency-probes',
    summary: 'Time a tutor, one streamed call at a time.',
    needs: 'create',
    body: LatencyRequest,
    response: Job,
    status: 202,
    audit: { action: 'latency.create', subject: 'response.id' },
    log: { job_id: 'response.id' },
  },
});
