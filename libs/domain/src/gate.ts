import { z } from 'zod';
import { Caveat } from './dataset';
import { CellReference, CellView } from './decision';

const MetricName = z.string().max(100);

export const GateRequest = z.strictObject({
  run: CellReference,
  min: z.record(z.string(), z.number()).optional(),
  /** A run or cell, or `tag:KEY=VALUE` for the latest complete, comparable run with that tag. */
  baseline: CellReference.optional(),
  /** The metrics that are held against the baseline. The default is the headline ones. */
  metrics: z.array(MetricName).min(1).max(200).optional(),
  margin: z.number().nonnegative().optional(),
  /** For single metrics, in place of `margin`. */
  margins: z.record(MetricName, z.number().nonnegative()).optional(),
});
export type GateRequest = z.infer<typeof GateRequest>;

/** `worse` is shown to be worse than the baseline. `inconclusive` lacks the data to pass or fail. Only `pass` holds. */
export const GateOutcome = z.enum(['pass', 'inconclusive', 'worse', 'fail']);
export type GateOutcome = z.infer<typeof GateOutcome>;

export const GateCheck = z.object({
  metric: z.string().nullable(),
  kind: z.string(),
  holds: z.boolean(),
  outcome: GateOutcome,
  text: z.string(),
  /** On an inconclusive check: about how many more conversations, or students, would settle it. Null if none would. */
  more_conversations: z.int().nullable().optional(),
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
  cells: z.array(GateCell),
  caveats: z.array(Caveat),
});
export type Gate = z.infer<typeof Gate>;
