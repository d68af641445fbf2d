import type { Estimate, Marks, Metric } from '@tutorgauge/domain';
import { computeShifts, fixed, LEVEL, marginOfError, standardError, type Projection } from './jackknife';
import { getCount, sumMarks, computeValue } from './marks';
import { clamp, rareMarkReach, unseenShare } from './unseen';

export const ONE_CLUSTER = 'The value rests on one conversation or student, and an interval needs at least two.';

export function whyNull(metric: Metric, n: number, totals: Marks): string {
  if (typeof metric.whyNull === 'function') return metric.whyNull(totals);
  if (n > 0) return 'The metric is undefined for these trials.';
  return metric.whyNull ?? 'No scored trial counts towards this metric.';
}

/** The metric with its 95% interval. Each of `clusters` is one cluster's totals, with all repeats of its items. */
export function estimate(metric: Metric, clusters: Marks[]): Estimate {
  return projectEstimate(metric, clusters).at(1);
}

export function projectEstimate(metric: Metric, clusters: Marks[]): Projection<Estimate> {
  const totals = sumMarks(clusters);
  const n = Math.round(getCount(metric, totals));
  const exact = computeValue(metric, totals);
  if (exact === null) return fixed({ value: null, low: null, high: null, n, reason: whyNull(metric, n, totals) });

  // A sum of fractions can overshoot the range in its last digit.
  const value = clamp(exact, metric.range);
  const shifts = computeShifts(metric, clusters, totals);
  if (shifts === null) return fixed({ value, low: null, high: null, n, reason: ONE_CLUSTER });

  const size = clusters.filter((cluster) => getCount(metric, cluster) > 0).length;
  const [least, greatest] = metric.range;
  const error = standardError(shifts, size);
  const reach = rareMarkReach(metric, clusters, totals, LEVEL);
  const at = (growth: number): Estimate => {
    const [low, high] = wilson(value, marginOfError(error, size, LEVEL, growth), metric.range);
    const unseen = unseenShare(size * growth, LEVEL);
    const { down, up } = reach(growth);
    return {
      value,
      low: clamp(Math.min(low, value - unseen * (value - least), value - down), metric.range),
      high: clamp(Math.max(high, value + unseen * (greatest - value), value + up), metric.range),
      n,
    };
  };
  return { at, error };
}

/** Wilson's interval on the metric's range, at the effective sample size that the margin of error implies. */
export function wilson(value: number, margin: number, [least, greatest]: Metric['range']): [number, number] {
  const room = (value - least) * (greatest - value);
  if (room === 0) return [value - margin, value + margin];
  // t² over the effective sample size.
  const pull = margin ** 2 / room;
  const centre = (value + (pull * (least + greatest)) / 2) / (1 + pull);
  const half = Math.hypot(margin, (pull * (greatest - least)) / 2) / (1 + pull);
  return [centre - half, centre + half];
}
