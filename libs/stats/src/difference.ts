import type { Marks, Metric } from '@tutorgauge/domain';
import { ONE_CLUSTER, whyNull } from './estimate';
import { computeShifts, fixed, LEVEL, marginOfError, standardError, type Projection } from './jackknife';
import { getCount, sumMarks, computeValue } from './marks';
import { clamp, rareMarkReach, unseenShare } from './unseen';

/** One cluster's totals on each side, over the items that both sides scored. */
export interface PairedCluster {
  a: Marks;
  b: Marks;
}

export interface Difference {
  a: number | null;
  b: number | null;
  /** b − a. */
  difference: number | null;
  low: number | null;
  high: number | null;
  /** The number of trials on the side that has fewer. */
  n: number;
  /** How b compares with a. */
  verdict: 'better' | 'worse' | 'cannot_tell';
  /** The size that a difference must exceed for this much data to give a verdict. */
  detectable: number | null;
  /** Why the difference or its interval is null. */
  reason?: string;
}

/** The paired difference b − a, with an interval at `level` (95% unless given). */
export function difference(
  metric: Metric,
  clusters: PairedCluster[],
  { level = LEVEL }: { level?: number } = {},
): Difference {
  return projectDifference(metric, clusters, level).at(1);
}

export function projectDifference(metric: Metric, clusters: PairedCluster[], level: number): Projection<Difference> {
  if (!(level > 0 && level < 1)) throw new RangeError(`A level lies between 0 and 1, such as 0.95; got ${level}.`);
  const buildSide = (key: keyof PairedCluster): Side =>
    side(
      metric,
      clusters.map((pair) => pair[key]),
      level,
    );
  const [a, b] = [buildSide('a'), buildSide('b')];
  const n = Math.min(a.n, b.n);
  const unknown = {
    a: a.value,
    b: b.value,
    low: null,
    high: null,
    n,
    verdict: 'cannot_tell',
    detectable: null,
  } as const;
  if (a.value === null || b.value === null) {
    const totals = sumMarks(clusters.map((pair) => pair[a.value === null ? 'a' : 'b']));
    return fixed({ ...unknown, difference: null, reason: whyNull(metric, n, totals) });
  }
  const change = b.value - a.value;
  if (a.shifts === null || b.shifts === null) return fixed({ ...unknown, difference: change, reason: ONE_CLUSTER });

  const size = Math.min(a.size, b.size);
  const shifts = b.shifts.map((shift, index) => shift - (a.shifts?.[index] ?? 0));
  const error = standardError(shifts, size);
  const span = metric.range[1] - metric.range[0];
  const [rise, fall] = metric.lowerIsBetter ? (['worse', 'better'] as const) : (['better', 'worse'] as const);
  const at = (growth: number): Difference => {
    const reaches = [a, b].flatMap(({ reach }) => Object.values(reach(growth)));
    const margin = Math.max(marginOfError(error, size, level, growth), ...reaches);
    // Unseen clusters could differ by the whole span either way. When every cluster agrees, this is a sign test.
    const unseen = unseenShare(size * growth, level);
    const low = clamp(change - Math.max(margin, unseen * (span + change)), [-span, span]);
    const high = clamp(change + Math.max(margin, unseen * (span - change)), [-span, span]);
    return {
      a: a.value,
      b: b.value,
      difference: change,
      low,
      high,
      n,
      verdict: low > 0 ? rise : high < 0 ? fall : 'cannot_tell',
      detectable: Math.min(span, Math.max(margin, (unseen * span) / (1 - unseen))),
    };
  };
  return { at, error };
}

interface Side {
  value: number | null;
  n: number;
  size: number;
  shifts: number[] | null;
  reach: ReturnType<typeof rareMarkReach>;
}

function side(metric: Metric, clusters: Marks[], level: number): Side {
  const totals = sumMarks(clusters);
  const value = computeValue(metric, totals);
  return {
    value: value === null ? null : clamp(value, metric.range),
    n: Math.round(getCount(metric, totals)),
    size: clusters.filter((cluster) => getCount(metric, cluster) > 0).length,
    shifts: computeShifts(metric, clusters, totals),
    reach: rareMarkReach(metric, clusters, totals, level),
  };
}
