import { z } from 'zod';
import { Explanation, ExplanationRequest } from '../explanation';
import { Job } from '../job';
import { MetricInfo } from '../metric';
import { DryRun } from '../run';
import { ItemTag, Slice } from '../slice';
import { Trend, TrendRequest } from '../trend';
import { createPageSchema, defineRoutes, PageQuery, QueryInt } from './route';

export const SliceQuery = PageQuery.extend({ by: z.string().min(1).max(200), cell: QueryInt.default(0) });
export type SliceQuery = z.infer<typeof SliceQuery>;

export const analysisRoutes = defineRoutes({
  listItemTags: {
    method: 'GET',
    path: '/v1/runs/{id}/item-tags',
    summary: "List the tags of a run's items, by which it can be sliced.",
    needs: 'read',
    response: z.object({ items: z.array(ItemTag) }),
    log: { run_id: 'params.id' },
  },
  listSlices: {
    method: 'GET',
    path: '/v1/runs/{id}/slices',
    summary: "List one cell's metrics for each value of a tag. With many metrics, a page is shorter than its limit.",
    needs: 'read',
    query: SliceQuery,
    response: createPageSchema(Slice),
    log: { run_id: 'params.id' },
  },
  exportRows: {
    method: 'GET',
    path: '/v1/runs/{id}/rows',
    summary: 'Download one flat row for each trial, as CSV or JSON Lines.',
    needs: 'read',
    query: z.strictObject({
      format: z.enum(['csv', 'jsonl']).default('csv'),
      /** `false` leaves out the conversations, quotations, notes and the reasons of failures. */
      text: z.enum(['true', 'false']).default('true'),
    }),
    response: 'rows',
    audit: { action: 'run.export', subject: 'params.id' },
    log: { run_id: 'params.id' },
  },
  explainRun: {
    method: 'POST',
    path: '/v1/runs/{id}/explanations',
    summary: "Have a model group a run's misses into patterns. If that reading is stored, its job is given again.",
    needs: 'create',
    body: ExplanationRequest,
    response: Job,
    status: 202,
    audit: { action: 'run.explain', subject: 'params.id' },
    log: { run_id: 'params.id', job_id: 'response.id' },
  },
  dryExplain: {
    method: 'POST',
    path: '/v1/runs/{id}/explanations/dry-run',
    summary: "Estimate what explaining a run's misses would take. No model is called.",
    needs: 'create',
    body: ExplanationRequest,
    response: DryRun,
    log: { run_id: 'params.id' },
  },
  listExplanations: {
    method: 'GET',
    path: '/v1/runs/{id}/explanations',
    summary: "List the stored explanations of a run's misses, newest first.",
    needs: 'read',
    query: PageQuery.extend({ limit: QueryInt.min(1).max(20).default(10) }),
    response: createPageSchema(Explanation),
    log: { run_id: 'params.id' },
  },
  getExplanation: {
    method: 'GET',
    path: '/v1/explanations/{id}',
    summary: 'Show an explanation. It has the id of its job.',
    needs: 'read',
    response: Explanation,
    log: { job_id: 'params.id' },
  },
  listTrendMetrics: {
    method: 'GET',
    path: '/v1/trend/metrics',
    summary: "List the metrics that the project's conversations were scored on, the latest run's first.",
    needs: 'read',
    response: z.object({ items: z.array(MetricInfo) }),
  },
  trend: {
    method: 'POST',
    path: '/v1/trend',
    summary: "Show a metric over time across the project's scored conversations, by their own dates.",
    needs: 'read',
    body: TrendRequest,
    response: Trend,
  },
});
