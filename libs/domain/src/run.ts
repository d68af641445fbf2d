import { z } from 'zod';
import { CalibrationSummary } from './calibration';
import { BuildStep, Caveat, Dataset, Name } from './dataset';
import { Estimate, Marks, MetricInfo } from './metric';
import { Model, ModelName, VarValues } from './model';
import { ScorerId } from './plan';
import { Spending } from './project';
import { NamingRequest, RunNaming } from './run-naming';
import { RubricRequest, ScorerOptions, Settings } from './settings';
import { WorkStage } from './trial';

export const MAX_TRIALS_IN_RUN = 1_000_000;

/** How a run proceeds. None of it is part of the run's identity. */
export const RunOptions = z.strictObject({
  concurrency: z.int().min(1).max(4096).optional(),
  /** A run that is continued keeps its budget unless one is given. Null lifts it. */
  budget_usd: z.number().nonnegative().nullable().optional(),
  /** Sends the judge's calls through its provider's batch API. */
  batch: z.boolean().optional(),
});
export type RunOptions = z.infer<typeof RunOptions>;

export const ModeRequest = z.union([
  z.string(),
  z.strictObject({ name: Name, prompt: z.string().min(1).max(100_000) }),
]);
export type ModeRequest = z.infer<typeof ModeRequest>;

export const RunRequest = z.strictObject({
  /** `NAME` or `NAME@VERSION`. */
  dataset: z.string(),
  tutors: z.array(ModelName).min(1).max(32),
  /** Values for the tutors' `vars`. */
  vars: VarValues.optional(),
  modes: z.array(ModeRequest).min(1).max(16).optional(),
  student: ModelName.optional(),
  judge: ModelName.optional(),
  /** One of the benchmark's own, in place of its default; or one for any task, beside it. */
  scorer: z.string().optional(),
  /** More of the same. */
  scorers: z.array(z.string()).max(8).optional(),
  rubrics: z.array(RubricRequest).max(8).optional(),
  sample: z.int().min(1).optional(),
  trials: z.int().min(1).max(100).optional(),
  ...Settings.shape,
  ...ScorerOptions.shape,
  ...RunOptions.shape,
  ...NamingRequest.shape,
  fresh: z.boolean().optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;

export const RejudgeRequest = RunRequest.pick({
  judge: true,
  preset: true,
  scorer: true,
  scorers: true,
  rubrics: true,
  concurrency: true,
  budget_usd: true,
  batch: true,
  name: true,
  tags: true,
  fresh: true,
}).extend(ScorerOptions.shape);
export type RejudgeRequest = z.infer<typeof RejudgeRequest>;

/** Has a dataset of conversations judged as they were said. */
export const ScoreRequest = RejudgeRequest.omit({ preset: true, scorer: true, taxonomy: true }).extend(
  RunRequest.pick({ dataset: true, sample: true }).shape,
);
export type ScoreRequest = z.infer<typeof ScoreRequest>;

export const RunStatus = z.enum(['running', 'paused', 'cancelled', 'incomplete', 'complete']);
export type RunStatus = z.infer<typeof RunStatus>;

export const Counts = z.object({ planned: z.int(), scored: z.int(), failed: z.int() });
export type Counts = z.infer<typeof Counts>;

const Estimates = z.record(z.string(), Estimate);

export const CellScores = Counts.extend({
  metrics: Estimates,
  /** The same with every failed trial counted as a miss. Null when none failed. */
  metrics_with_failures: Estimates.nullable(),
  /** The commonest reasons first. */
  failures: z.array(z.object({ role: WorkStage, reason: z.string(), count: z.int() })),
  /** The tutor's replies, and how many of them it refused or left empty. Those are scored as its answers. */
  replies: z.object({ total: z.int(), refused: z.int(), empty: z.int() }).optional(),
  breakdowns: z.record(z.string(), z.unknown()),
  totals: Marks,
  /** The tutor's calls, as timed under this run's load. */
  latency: z.object({ first_token_p50_ms: z.number().nullable(), total_p50_ms: z.number().nullable() }),
});
export type CellScores = z.infer<typeof CellScores>;

export const Agreement = z.record(
  z.string(),
  z.object({ n: z.int(), agreed: z.number().nullable(), kappa: z.number().nullable() }),
);
export type Agreement = z.infer<typeof Agreement>;

/** What the metrics service makes of a run's trials. */
export const Summary = z.object({
  cells: z.array(CellScores),
  /** Policies that need no model, on the same items. */
  baselines: z.array(z.object({ name: z.string(), metrics: Estimates })),
  /** For a rejudged run: how far its verdicts agree with the first run's, by decision. */
  agreement: Agreement.nullable(),
  /** The models that the replies named as their makers, for each model that was asked. */
  answered_by: z
    .array(z.object({ role: WorkStage, model: z.string(), answered_by: z.string(), calls: z.int() }))
    .optional(),
});
export type Summary = z.infer<typeof Summary>;

/** A model without its address or key. */
export const ModelOrigin = Model.pick({
  name: true,
  provider: true,
  id: true,
  params: true,
  max_output_tokens: true,
  var_values: true,
});

export const Progress = Counts.extend({
  status: RunStatus,
  /** Why a paused run stopped, and the remedy. */
  reason: z.string().nullable(),
  /** What holds up a running run: a model whose calls keep failing and are tried again, or a full disk. */
  trouble: z.string().nullable(),
  /** Calls to models so far. Built-in parts make none. */
  calls: z.int(),
  ...Spending.pick({ cost_usd: true, known_cost_usd: true, unpriced_calls: true }).shape,
});
export type Progress = z.infer<typeof Progress>;

export const Run = z.object({
  id: z.string(),
  ...RunNaming.shape,
  ...Progress.shape,
  benchmark: z.string(),
  kind: z.enum(['play', 'observe', 'rejudge', 'import']),
  dataset: Dataset.pick({ name: true, version: true, content_hash: true, items: true }),
  student: z.string().nullable(),
  judge: z.string(),
  /** The first of `scorers`. */
  scorer: ScorerId,
  scorers: z.array(ScorerId),
  sample: z.int().nullable(),
  trials: z.int(),
  /** How many of its items were erased on request. Its scores are without them, and its cost is with them. */
  erased_items: z.int(),
  settings: Settings.extend(ScorerOptions.shape),
  concurrency: z.int(),
  budget_usd: z.number().nullable(),
  batch: z.boolean(),
  ...Summary.shape,
  cells: z.array(
    z.object({
      tutor: z.string(),
      mode: z.string(),
      ...CellScores.shape,
      cost_usd: z.number().nullable(),
      /** The tutor's cost alone. */
      cost_per_conversation_usd: z.number().nullable(),
    }),
  ),
  metric_info: z.array(MetricInfo),
  spending: z.array(Spending),
  /** The hosts that receive the run's text. */
  hosts: z.array(z.string()),
  caveats: z.array(Caveat),
  /** The latest measurement of this judge and scorer against people's labels. */
  calibration: CalibrationSummary.nullable(),
  /** The same for each further rubric that has been measured. */
  rubric_calibrations: z.array(CalibrationSummary),
  origin: z.object({
    identity: z.string(),
    product_version: z.string(),
    models: z.array(ModelOrigin),
    prompt_hashes: z.record(z.string(), z.string()),
    rejudges: z.string().nullable(),
  }),
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});
export type Run = z.infer<typeof Run>;

/** `reused` means that a finished run had this identity, so no call is made. */
export const StartedRun = Run.extend({
  start: z.enum(['new', 'continued', 'reused']),
  /** What the caller should know about an earlier run with this identity, or about the budget. */
  warnings: z.array(z.string()),
});
export type StartedRun = z.infer<typeof StartedRun>;

const Range = z.object({ low: z.number(), high: z.number() });
const Need = z.object({ calls: z.int(), input_tokens: Range, output_tokens: Range, cost_usd: Range.nullable() });

/** What a run would use. The cost is null when a model has no known price. */
export const DryRun = Need.extend({
  trials: z.int(),
  parts: z.array(Need.extend({ role: WorkStage, model: z.string() })),
  hosts: z.array(z.string()),
  /** The run with this identity that would be continued or, if it is complete, reused. The estimate is of a whole run. */
  earlier: Run.pick({ id: true, status: true, budget_usd: true }).nullable(),
  /** That the budget is below the estimate. */
  warnings: z.array(z.string()),
});
export type DryRun = z.infer<typeof DryRun>;

/** What building a dataset would use, and about how many items it would make. */
export const BuildEstimate = DryRun.omit({ trials: true, earlier: true, warnings: true }).extend({
  items: z.int(),
  parts: z.array(Need.extend({ role: BuildStep, model: z.string() })),
});
export type BuildEstimate = z.infer<typeof BuildEstimate>;
