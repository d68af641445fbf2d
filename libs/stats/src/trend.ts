import type { Estimate, Fall, Marks, Metric, Period } from '@tutorgauge/domain';
import { difference, type PairedCluster } from './difference';
import { estimate } from './estimate';
import { LEVEL } from './jackknife';
import { addMarks } from './marks';

/** One period's totals, by cluster. */
export interface PeriodTotals {
  start: string;
  clusters: Map<string, Marks>;
}

/** A period is held against at most this many before it. */
const PERIODS_BEFORE = 8;

/** The first day of the period that holds `day`. Null if that is no date of the form YYYY-MM-DD. */
export function periodStart(day: string, by: Period): string | null {
  const date = new Date(`${day}T00:00:00Z`);
  if (!/^[1-9]\d{3}-/.test(day) || date.toJSON()?.slice(0, 10) !== day) return null;
  if (by === 'week') date.setUTCDate(date.getUTCDate() - ((date.getUTCDay() + 6) % 7));
  if (by === 'month') date.setUTCDate(1);
  return date.toISOString().slice(0, 10);
}

/** A student who talks in both spans is one cluster, so the jackknife leaves them out of both at once. */
function pairClusters(before: PeriodTotals[], now: PeriodTotals): PairedCluster[] {
  const pairs = new Map<string, PairedCluster>();
  for (const period of [...before, now]) {
    for (const [cluster, marks] of period.clusters) {
      if (!pairs.has(cluster)) pairs.set(cluster, { a: {}, b: {} });
      addMarks(pairs.get(cluster)![period === now ? 'b' : 'a'], marks);
    }
  }
  return [...pairs.values()];
}

/**
 * Each period's estimate, and whether it is worse than the periods just before it. After a fall, those start at the
 * fall, so that it is marked once. The periods are given oldest first.
 */
export function trendPoints(
  metric: Metric,
  periods: PeriodTotals[],
): (Estimate & { start: string; fall: Fall | null })[] {
  // Bonferroni over the line's comparisons: a year of days is no likelier to show a false fall than a month of weeks.
  const level = 1 - (1 - LEVEL) / Math.max(1, periods.length - 1);
  let lastFall = 0;
  return periods.map((period, index) => {
    const before = periods.slice(Math.max(lastFall, index - PERIODS_BEFORE), index);
    const change = difference(metric, pairClusters(before, period), { level });
    const fall =
      change.verdict === 'worse'
        ? { since: before[0]!.start, difference: change.difference!, low: change.low!, high: change.high! }
        : null;
    if (fall) lastFall = index;
    return { start: period.start, ...estimate(metric, [...period.clusters.values()]), fall };
  });
}
