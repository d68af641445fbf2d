import { z } from 'zod';
import type { Marks, MeanMetric, Metric } from './metric';

/** A scored trial that is below the best level of a criterion, or fails a yes-or-no metric. One for each metric. */
export const Miss = z.object({
  metric: z.string(),
  /** From 0 for the worst, and below 1. */
  value: z.number(),
  level: z.string(),
  /** The tutor's words, exactly as they stand in the turn. Null for an omission, or a metric that keeps none. */
  quotation: z.string().nullable(),
  /** The `number` of the tutor's turn, where it is known. */
  turn: z.int().nullable(),
  /** What the judge found. It may repeat words of the conversation. */
  note: z.string().nullable(),
});
export type Miss = z.infer<typeof Miss>;

export function canMiss(metric: Metric): metric is MeanMetric {
  return 'sum' in metric && !metric.continuous && metric.range[0] === 0 && metric.range[1] === 1;
}

/** One trial's value, from 0 for the worst to 1 for the best. Null when it does not count towards the metric. */
export function trialValue(metric: MeanMetric, marks: Marks): number | null {
  const count = marks[metric.count];
  if (!count) return null;
  const mean = (marks[metric.sum] ?? 0) / count;
  return metric.lowerIsBetter ? 1 - mean : mean;
}

export function isMiss(metric: Metric, marks: Marks): boolean {
  return canMiss(metric) && (trialValue(metric, marks) ?? 1) < 1;
}

/** Whether the judge could not decide the metric on this trial. One to which it does not apply is not undecided. */
export function isUndecided(metric: Metric, marks: Marks): boolean {
  return metric.undecided !== undefined && Boolean(marks[metric.undecided]);
}
