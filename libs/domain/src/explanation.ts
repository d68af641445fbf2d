import { z } from 'zod';
import { ModelName } from './model';

export const ExplanationRequest = z.strictObject({
  /** The default is the run's. It must be a model. */
  judge: ModelName.optional(),
  /** The default is every headline metric that a trial can miss. */
  metrics: z.array(z.string().max(200)).min(1).max(200).optional(),
  cell: z.int().min(0).optional(),
  /** Of more missed trials than this, a random sample is read. */
  sample: z.int().min(1).max(2000).default(200),
  /** A reading that is continued keeps its budget, unless this is another or null. */
  budget_usd: z.number().nonnegative().nullable().optional(),
  /** Asks again although the same reading is stored. */
  fresh: z.boolean().optional(),
});
export type ExplanationRequest = z.infer<typeof ExplanationRequest>;

/** A kind of fault that recurs, in the judge's words. */
export const Pattern = z.object({
  title: z.string(),
  description: z.string(),
  /** A change to the tutor's prompt. */
  suggestion: z.string(),
});
export type Pattern = z.infer<typeof Pattern>;

/** Where the judge put one missed trial. */
export interface PatternAssignment {
  position: number;
  /** An index into the patterns. Null if none fits. */
  pattern: number | null;
  /** The tutor's words, exactly as they stand in the turn. */
  quotation: string | null;
  turn: number | null;
}

/** A model's reading of a run's misses. */
export const Explanation = z.object({
  id: z.string(),
  run_id: z.string(),
  judge: z.string(),
  metrics: z.array(z.string()),
  cell: z.int().nullable(),
  /** The trials that had a miss which nobody had dismissed. */
  missed: z.int(),
  /** Those of them that the judge assigned to a pattern or to none. */
  read: z.int(),
  /** Those on which it gave no valid answer. Asking again pays only for these. */
  failed: z.int(),
  /** The commonest first. A trial is in at most one. */
  patterns: z.array(
    Pattern.extend({
      count: z.int(),
      /** Their positions. */
      trials: z.array(z.int()),
      quotations: z.array(z.object({ position: z.int(), turn: z.int(), quotation: z.string() })),
    }),
  ),
  /** The trials that were read and fit no pattern. */
  others: z.array(z.int()),
  /** To be shown wherever the patterns are. */
  caveat: z.string(),
  cost_usd: z.number().nullable(),
  created_at: z.iso.datetime(),
});
export type Explanation = z.infer<typeof Explanation>;

/** The result of its job. Counts and quotations are read from the assignments, which are deleted with their trials. */
export type ExplanationResult = Pick<Explanation, 'judge' | 'metrics' | 'cell' | 'missed' | 'failed'> & {
  patterns: Pattern[];
};
