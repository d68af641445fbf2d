import type { Marks, Metric } from '@tutorgauge/domain';

/** Adds `marks`, times `weight`, to `into`, and returns `into`. */
export function addMarks(into: Marks, marks: Marks, weight = 1): Marks {
  for (const name in marks) into[name] = (into[name] ?? 0) + weight * (marks[name] ?? 0);
  return into;
}

export function sumMarks(marks: Iterable<Marks>): Marks {
  const totals: Marks = {};
  for (const one of marks) addMarks(totals, one);
  return totals;
}

/** The number of trials that the metric rests on. */
export function getCount(metric: Metric, totals: Marks): number {
  return totals[metric.count] ?? 0;
}

/** Null when no trial counts towards the metric, or its formula is undefined. */
export function computeValue(metric: Metric, totals: Marks): number | null {
  const count = getCount(metric, totals);
  if (count <= 0) return null;
  const value = 'sum' in metric ? (totals[metric.sum] ?? 0) / count : metric.value(totals);
  return value !== null && Number.isFinite(value) ? value : null;
}
