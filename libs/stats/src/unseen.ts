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
 * on 200 rows with 3 positives rests on 3 rows, and leaving out any one of them does not show that.
 */
export function rareMarkReach(
  metric: Metric,
  clusters: Marks[],
  totals: Marks,
  level: number,
): { down: number; up: number } {
  const reach = { down: 0, up: 0 };
  const value = computeValue(metric, totals);
  if ('sum' in metric || value === null) return reach;

  const carriers = new Map<string, number>();
  for (const cluster of clusters) {
    for (const name in cluster) if (cluster[name]) carriers.set(name, (carriers.get(name) ?? 0) + 1);
  }
  for (const [name, size] of carriers) {
    const without = computeValue(metric, { ...totals, [name]: 0 });
    for (const end of without === null ? metric.range : [clamp(without, metric.range)]) {
      const move = unseenShare(size, level) * (end - value);
      reach.down = Math.max(reach.down, -move);
      reach.up = Math.max(reach.up, move);
    }
  }
  return reach;
}
