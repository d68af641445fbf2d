import type { Marks, Metric } from '@tutorgauge/domain';
import { computeValue } from './marks';

/**
 * The largest share of all clusters that `size` draws could plausibly have missed altogether: about 3 / size at 95%,
 * the rule of three. It counts clusters, not trials, so repeating the trials cannot shrink it.
 */
export function unseenShare(size: number, level: number): number {
  return 1 - (1 - level) ** (1 / size);
}

export function clamp(value: number, [least, greatest]: readonly [number, number]): number {
  return Math.min(greatest, Math.max(least, value));
}

/**
 * How far down and up a derived metric could lie because it leans on a mark that few clusters carry. A kappa of 1
 * on 200 rows with 3 positives rests on 3 rows, and leaving out any one of them does not show that. The reach is
 * given as a function of a growth in the number of clusters.
 */
export function rareMarkReach(
  metric: Metric,
  clusters: Marks[],
  totals: Marks,
  level: number,
): (growth: number) => { down: number; up: number } {
  const value = computeValue(metric, totals);
  if ('sum' in metric || value === null) return () => ({ down: 0, up: 0 });

  const carriers = new Map<string, number>();
  for (const cluster of clusters) {
    for (const name in cluster) if (cluster[name]) carriers.set(name, (carriers.get(name) ?? 0) + 1);
  }
  const leanings = [...carriers].flatMap(([name, size]) => {
    const without = computeValue(metric, { ...totals, [name]: 0 });
    const ends = without === null ? metric.range : [clamp(without, metric.range)];
    return ends.map((end) => ({ size, distance: end - value }));
  });
  return (growth) => {
    const moves = leanings.map(({ size, distance }) => unseenShare(size * growth, level) * distance);
    return { down: Math.max(0, ...moves.map((move) => -move)), up: Math.max(0, ...moves) };
  };
}
