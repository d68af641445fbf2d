import { z } from 'zod';
import { Caveat } from './dataset';
import { MetricInfo } from './metric';

export const Period = z.enum(['day', 'week', 'month']);
export type Period = z.infer<typeof Period>;

const MAX_CONDITIONS = 20;

export const TrendRequest = z.strictObject({
  metric: z.string().max(200),
  /** Weeks start on Monday. */
  by: Period.default('week'),
  /** Only the conversations that have all of these tags. */
  where: z
    .record(z.string().max(200), z.string().max(500))
    .refine((tags) => Object.keys(tags).length <= MAX_CONDITIONS, `takes at most ${MAX_CONDITIONS} tags`)
    .refine((tags) => !/[\0\p{Cs}]/u.test(Object.entries(tags).join()), 'holds a character that no tag has')
    .default({}),
  /** The first and the last day to count. */
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
});
export type TrendRequest = z.infer<typeof TrendRequest>;

/** A change for the worse from the periods before, with an interval that allows for the length of the line. */
export const Fall = z.object({
  /** The start of the first period that it is measured against. */
  since: z.iso.date(),
  difference: z.number(),
  low: z.number(),
  high: z.number(),
});
export type Fall = z.infer<typeof Fall>;

export const TrendPoint = z.object({
  /** Names the rubric and the judge. */
  line: z.string(),
  start: z.iso.date(),
  value: z.number(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  n: z.int(),
  fall: Fall.nullable(),
});
export type TrendPoint = z.infer<typeof TrendPoint>;

export const Trend = z.object({
  metric: MetricInfo,
  by: Period,
  /** Line by line, the oldest line and period first. */
  points: z.array(TrendPoint),
  /** Each with the latest run that adds to it. */
  lines: z.array(z.object({ name: z.string(), run_id: z.string() })),
  caveats: z.array(Caveat),
});
export type Trend = z.infer<typeof Trend>;
