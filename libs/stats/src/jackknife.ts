// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- jstat has no types, and importers need these too
/// <reference path="./jstat.d.ts" />
import type { Marks, Metric } from '@tutorgauge/domain';
import jStat from 'jstat';
import { computeValue } from './marks';

export const LEVEL = 0.95;

/** How far the value moves when each cluster in turn is left out. Null if one's absence leaves it undefined. */
export function computeShifts(metric: Metric, clusters: Marks[], totals: Marks): number[] | null {
  const value = computeValue(metric, totals);
  const rest = { ...totals };
  const shifts: number[] = [];
  for (const cluster of clusters) {
    const names = 'sum' in metric ? [metric.sum, metric.count] : Object.keys(cluster);
    for (const name of names) rest[name] = (totals[name] ?? 0) - (cluster[name] ?? 0);
    const without = computeValue(metric, rest);
    if (value === null || without === null) return null;
    shifts.push(without - value);
    // Restore the totals by assignment. Adding the cluster back would build up rounding errors.
    for (const name of names) rest[name] = totals[name] ?? 0;
  }
  return shifts;
}

/** The delete-one-cluster standard error. `size` is the number of clusters that count. */
export function standardError(shifts: number[], size: number): number {
  return Math.sqrt(((size - 1) / size) * shifts.reduce((sum, shift) => sum + shift * shift, 0));
}

/** Student's t times the standard error, as both would be with `growth` times as many clusters. */
export function marginOfError(error: number, size: number, level: number, growth: number): number {
  return (jStat.studentt.inv((1 + level) / 2, size * growth - 1) * error) / Math.sqrt(growth);
}

/** A result, and what it would be with more clusters like those that gave it. */
export interface Projection<Result> {
  /** With `growth` times as many clusters. At 1 it is the result itself. */
  at: (growth: number) => Result;
  /** Today's standard error; 0 where there is no interval. */
  error: number;
}

export const fixed = <Result>(result: Result): Projection<Result> => ({ at: () => result, error: 0 });
