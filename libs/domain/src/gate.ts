import { z } from 'zod';
import { Caveat } from './dataset';
import { CellReference, CellView } from './decision';
import { Miss } from './miss';

const MetricName = z.string().max(100);

export const GateRequest = z.strictObject({
  run: CellReference,
  min: z.record(z.string(), z.number()).optional(),
  /** By metric. A trial that could not be judged counts as a miss, and a dismissed miss does not. */
  max_misses: z.record(MetricName, z.int().min(0)).optional(),
  /** A run or cell, or `tag:KEY=VALUE` for the latest complete, comparable run with that tag. */
  baseline: CellReference.optional(),
  /** The metrics that are held against the baseline. The default is the headline ones. */
  metrics: z.array(MetricName).min(1).max(200).optional(),
  margin: z.number().nonnegative().optional(),
  /** For single metrics, in place of `margin`. */
  margins: z.record(MetricName, z.number().nonnegative()).optional(),
  /** Holds minimums and the baseline to the figures that teachers' labels correct. With too few labels they fail. */
  corrected: z.boolean().optional(),
  /** Records no `gate.failed` event. For trying thresholds, as the console does. */
  preview: z.boolean().optional(),
});
export type GateRequest = z.infer<typeof GateRequest>;

/** `worse` is shown to be worse than the baseline. `inconclusive` lacks the data to pass or fail. Only `pass` holds. */
export const GateOutcome = z.enum(['pass', 'inconclusive', 'worse', 'fail']);
export type GateOutcome = z.infer<typeof GateOutcome>;

/** A trial that counts against `max_misses`. Only one that `missed` has evidence, or can be dismissed. */
export const CountedMiss = Miss.pick({ quotation: true, turn: true, note: true }).extend({
  position: z.int(),
  cause: z.enum(['missed', 'undecided', 'failed', 'unfinished']),
});
export type CountedMiss = z.infer<typeof CountedMiss>;

export const MissCount = z.object({
  at_most: z.int(),
  /** The judge's misses, dismissed ones included. */
  found: z.int(),
  dismissed: z.int(),
  /** Trials that failed, are unfinished, or that the judge could not decide. */
  unjudged: z.int(),
  /** `found` − `dismissed` + `unjudged`. */
  counted: z.int(),
  /** The worst few of those. */
  listed: z.array(CountedMiss),
});
export type MissCount = z.infer<typeof MissCount>;

export const GateCheck = z.object({
  metric: z.string().nullable(),
  kind: z.string(),
  holds: z.boolean(),
  outcome: GateOutcome,
  text: z.string(),
  /** On an inconclusive check: about how many more conversations, or students, would settle it. Null if none would. */
  more_conversations: z.int().nullable().optional(),
  /** On a corrected minimum that lacks data: about how many more labels would help. */
  more_labels: z.int().nullable().optional(),
  misses: MissCount.optional(),
});
export type GateCheck = z.infer<typeof GateCheck>;

export const GateCell = CellView.extend({
  holds: z.boolean(),
  outcome: GateOutcome,
  baseline: CellView.nullable(),
  checks: z.array(GateCheck),
});
export type GateCell = z.infer<typeof GateCell>;

export const Gate = z.object({
  holds: z.boolean(),
  outcome: GateOutcome,
  /** Whether the dataset is public, so that its quotations may be posted. */
  public: z.boolean(),
  cells: z.array(GateCell),
  caveats: z.array(Caveat),
});
export type Gate = z.infer<typeof Gate>;

export const GATE_VERDICTS: Record<GateOutcome, string> = {
  pass: 'The gate holds',
  inconclusive: 'The gate does not hold: it is inconclusive for want of data',
  worse: 'The gate does not hold: the run is worse than its baseline',
  fail: 'The gate does not hold',
};

const CAUSES = {
  missed: 'The judge counts it as a miss.',
  undecided: 'The judge could not decide.',
  failed: 'The trial failed. Resuming the run retries it.',
  unfinished: 'The trial has not finished.',
};

export function describeCause({ cause, quotation, note }: CountedMiss): string {
  return [quotation && `“${quotation}”`, note].filter(Boolean).join(' ') || CAUSES[cause];
}
