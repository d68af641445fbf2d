import { z } from 'zod';
import { Caveat } from './dataset';
import { Estimate, MetricInfo } from './metric';
import { Counts } from './run';
import { RunNaming } from './run-naming';

/** `RUN`, or one of its cells as `RUN:N` (from 1), `RUN:TUTOR`, `RUN:MODE` or `RUN:TUTOR:MODE`. */
export const CellReference = z.string().min(1).max(400);

export const CellView = z.object({
  run_id: z.string() /** The run's name and tags. */,
  ...RunNaming.shape,
  cell: z.int(),
  tutor: z.string(),
  mode: z.string(),
  ...Counts.shape,
});
const Figure = z.number().nullable();

export const ComparisonRequest = z.strictObject({
  a: CellReference,
  b: CellReference,
  /** Only the flips in which B did better, or worse. */
  direction: z.enum(['better', 'worse']).optional(),
  /** Only the flips of this headline metric. */
  metric: z.string().max(200).optional(),
});
export type ComparisonRequest = z.infer<typeof ComparisonRequest>;

export const CellComparison = z.object({
  a: CellView,
  b: CellView,
  /** The items that both cells scored. */
  paired: z.int(),
  /** Why every verdict is `cannot_tell`, if it is: no item is paired, or too many trials failed. */
  withheld: z.string().nullable(),
  metrics: z.record(
    z.string(),
    z.object({
      a: Figure,
      b: Figure,
      /** b − a. */
      difference: Figure,
      low: Figure,
      high: Figure,
      n: z.int(),
      /** Of b against a. */
      verdict: z.enum(['better', 'worse', 'cannot_tell']),
      /** The smallest difference that this much data could show. */
      detectable: Figure,
    }),
  ),
  /** The metrics on which an item can flip: the headline ones that are means. */
  flip_metrics: z.array(z.string()),
  flipped_count: z.int(),
  /** The first few hundred items on which a headline metric changed, with a trial of each side that shows it. */
  flipped: z.array(
    z.object({
      key: z.string(),
      /** Its position in the dataset, and its first words where one pair is compared. */
      item: z.int(),
      excerpt: z.string().optional(),
      label: z.string(),
      trial_a: z.int(),
      trial_b: z.int(),
      changes: z.record(z.string(), z.object({ a: z.number(), b: z.number() })),
    }),
  ),
});
export type CellComparison = z.infer<typeof CellComparison>;

export const Comparison = z.object({
  pairs: z.array(CellComparison),
  metric_info: z.array(MetricInfo),
  caveats: z.array(Caveat),
});
export type Comparison = z.infer<typeof Comparison>;

export const LeaderboardQuery = z.strictObject({
  dataset: z.string().optional(),
  /** The metric to rank by. The default is the benchmark's first headline metric that has values. */
  metric: z.string().optional(),
  /** `false` leaves `tied_with` empty, and so reads no trials. */
  ties: z.enum(['true', 'false']).optional(),
});
export type LeaderboardQuery = z.infer<typeof LeaderboardQuery>;

/** Cells that may be ranked together, and what they share. */
export const Board = z.object({
  benchmark: z.string(),
  dataset: z.string(),
  shared: z.record(z.string(), z.string()),
  ranked_by: z.string(),
  metric_info: z.array(MetricInfo),
  rows: z.array(
    CellView.extend({
      rank: z.int().nullable(),
      /** Why it has no rank. */
      unranked: z.string().nullable(),
      /** The ranks that the data cannot separate from this one. */
      tied_with: z.array(z.int()),
      metrics: z.record(z.string(), Estimate),
      cost_per_conversation_usd: Figure,
    }),
  ),
  /** The benchmark's published table. It comes from other prompts, and is never ranked with the rows. */
  published: z.array(
    z.object({ tutor: z.string(), mode: z.string().nullable(), metrics: z.record(z.string(), z.number()) }),
  ),
  caveats: z.array(Caveat),
});
export type Board = z.infer<typeof Board>;

export const Leaderboard = z.object({ boards: z.array(Board) });
export type Leaderboard = z.infer<typeof Leaderboard>;
