import { z } from 'zod';

/**
 * What one trial adds to its cell's totals, such as `{ rigor_gold: 1, rigor_hit: 1 }`. A missing mark is 0.
 * Every figure is a function of summed marks, so one interval and one comparison serve every metric.
 */
export const Marks = z.record(z.string(), z.number());
export type Marks = z.infer<typeof Marks>;

interface MetricBase {
  name: string;
  title: string;
  /** One sentence, for a reader who has not met the metric. */
  description: string;
  /** Shown in tables, and held by a gate's baseline. */
  headline: boolean;
  /** The least and the greatest possible value. */
  range: readonly [number, number];
  lowerIsBetter?: boolean;
  /** The mark that counts the trials that the metric rests on. */
  count: string;
  /** Why the metric is null when no trial counts towards it. */
  whyNull?: string | ((totals: Marks) => string);
  /** The mark of a trial on which the judge could not decide it. Such a trial is not in `count`. */
  undecided?: string;
  /**
   * The part of its scorer's options that decides it, where that is not all of them. Two runs share the metric when
   * this is the same, whatever else their scorers ask.
   */
  definition?: unknown;
}

/** The total of the mark `sum`, divided by that of `count`. */
export interface MeanMetric extends MetricBase {
  sum: string;
  /** It measures a degree, such as an overlap, so a trial below 1 is no miss. */
  continuous?: boolean;
}

/** Any other function of the totals, such as a macro-F1. Null where it is undefined. */
export interface DerivedMetric extends MetricBase {
  value(totals: Marks): number | null;
}

export type Metric = MeanMetric | DerivedMetric;

/** A value with its 95% interval, and the number of trials behind it. */
export const Estimate = z.object({
  value: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  n: z.int(),
  /** Why the value or its interval is null. */
  reason: z.string().optional(),
});
export type Estimate = z.infer<typeof Estimate>;

export const MetricInfo = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string(),
  headline: z.boolean(),
  range: z.tuple([z.number(), z.number()]).readonly(),
  lower_is_better: z.boolean(),
  /** The mark of the trials that the metric rests on, and for a mean the mark that it averages. */
  count: z.string(),
  sum: z.string().nullable(),
  /** The mark of the trials on which the judge could not decide it. */
  undecided: z.string().nullable(),
  /** Whether a trial can miss it: true of a criterion, and of a yes-or-no metric. */
  has_misses: z.boolean(),
});
export type MetricInfo = z.infer<typeof MetricInfo>;
