import { z } from 'zod';

/** The provenance of a dataset that was cut from a run's misses. */
export const MissesProvenance = z.object({
  run_id: z.string(),
  metric: z.string(),
  /** The judge that found the misses. */
  judge: z.string(),
  /** The rubric that has the metric: a bundled one's name, or its YAML text. */
  rubric: z.string(),
});
export type MissesProvenance = z.infer<typeof MissesProvenance>;

/** `unjudged` is a trial on which the judge could not decide the criterion, or to which it did not apply. */
export const REPEAT_OUTCOMES = ['repeated', 'avoided', 'unjudged'] as const;
export type RepeatOutcome = (typeof REPEAT_OUTCOMES)[number];

/** The breakdown `repeated_misses` of a run on such a dataset: trials by the criterion that was missed, and outcome. */
export type RepeatedMisses = Record<string, Record<RepeatOutcome, number>>;

/** The mark of the trials in one place of that table. */
export const repeatMark = (criterion: string, outcome: RepeatOutcome): string => `old_miss:${criterion}:${outcome}`;
