import type { GateCheck, Metric } from '@tutorgauge/domain';
import { projectDifference, type Difference, type PairedCluster } from '../difference';
import { LEVEL, type Projection } from '../jackknife';
import { getCount } from '../marks';
import { beside, check, signed, unmeasured } from './check';
import { moreClusters } from './sample-size';

/** One metric, with the baseline as `a` and the run under test as `b`. */
export interface Paired {
  metric: Metric;
  clusters: PairedCluster[];
  margin?: number;
}

/** How often an unchanged tutor may fail a baseline. The promise is 10%; the rest allows for approximate intervals. */
const FALSE_ALARMS = 0.06;

/** Bonferroni over the metrics, of which only one tail can fail: 95% for one or two, 97% for four, 97.6% for five. */
export const baselineLevel = (metrics: number): number => Math.max(LEVEL, 1 - (2 * FALSE_ALARMS) / metrics);

export function baselineChecks(all: Paired[], unit: string): GateCheck[] {
  const level = baselineLevel(all.length);
  return all.flatMap(({ metric, clusters, margin }) => {
    const corrected = projectDifference(metric, clusters, level);
    const first = baselineCheck(metric, corrected.at(1), level);
    return margin === undefined ? first : [first, marginCheck({ metric, clusters, margin }, corrected, unit)];
  });
}

export function baselineCheck(metric: Metric, found: Difference, level: number): GateCheck {
  const { difference: change, low, high, detectable, verdict } = found;
  if (change === null || low === null || high === null || detectable === null)
    return unmeasured('baseline', metric, found.reason);
  const finding = { better: 'is better than', worse: 'is worse than', cannot_tell: 'cannot be told from' }[verdict];
  const interval = `${Number((level * 100).toFixed(1))}% interval ${signed(low)} to ${signed(high)}`;
  const setback = metric.lowerIsBetter ? 'rise' : 'fall';
  const sight =
    detectable < metric.range[1] - metric.range[0]
      ? `This much data could show a ${setback} of more than ${detectable.toFixed(3)}.`
      : `This little data could not show a ${setback} of any size.`;
  const text = `${metric.title} ${finding} the baseline: ${signed(change)} (${interval}). ${sight}`;
  return check('baseline', metric, verdict === 'worse' ? 'worse' : 'pass', text);
}

/** The least and the most by which the run could be worse than the baseline. */
export function possibleLoss({ lowerIsBetter }: Metric, { low, high }: Difference): { least: number; most: number } {
  return lowerIsBetter ? { least: low!, most: high! } : { least: -high!, most: -low! };
}

/**
 * Uses 95% with no correction for the number of metrics. Every metric must clear the margin, so adding one cannot make
 * a false pass more likely. "Worse" is the baseline check's word, and so comes from the `corrected` interval.
 */
function marginCheck(paired: Required<Paired>, corrected: Projection<Difference>, unit: string): GateCheck {
  const { metric, clusters, margin } = paired;
  const { at, error } = projectDifference(metric, clusters, LEVEL);
  const found = at(1);
  if (found.low === null || found.difference === null) return unmeasured('margin', metric, found.reason);
  const { most } = possibleLoss(metric, found);
  const worst =
    most > 0 ? `could be worse than the baseline by ${beside(most, margin)}` : 'is no worse than the baseline';
  if (most < margin)
    return check('margin', metric, 'pass', `${metric.title} ${worst}, within the margin of ${margin}.`);
  if (corrected.at(1).verdict === 'worse')
    return check('margin', metric, 'worse', `${metric.title} ${worst}, not within the margin of ${margin}.`);

  const needed = moreClusters({ clusters: clusters.length, error, unit }, (growth) => ({
    toPass: possibleLoss(metric, at(growth)).most - margin,
    toFail: -possibleLoss(metric, corrected.at(growth)).least,
  }));
  const size = clusters.filter(({ a, b }) => getCount(metric, a) > 0 && getCount(metric, b) > 0).length;
  const text = [
    `${metric.title} is inconclusive. It moved by ${signed(found.difference)}, but it rests on ${size} ${unit}s,`,
    `too few to rule out a loss of ${beside(most, margin)}, and the margin is ${margin}.`,
    needed?.advice ?? 'No amount of data would settle it at this margin.',
    `With this data, it takes --margin ${metric.name}=${(Math.floor(most * 100 + 1e-9) + 1) / 100}.`,
  ].join(' ');
  return { ...check('margin', metric, 'inconclusive', text), more_conversations: needed?.more ?? null };
}
