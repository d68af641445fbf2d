import { InputError, type Estimate, type Metric } from '@tutorgauge/domain';
import { difference, type Difference, type PairedCluster } from './difference';
import { LEVEL } from './jackknife';

export interface GateInput {
  minimums: { metric: Metric; estimate: Estimate; at_least: number }[];
  /** For each gated metric, the baseline as `a` and the run under test as `b`. */
  baseline?: { metric: Metric; clusters: PairedCluster[] }[];
  margin?: number;
  planned: number;
  failed: number;
}

export type GateCheck = { holds: boolean; text: string } & (
  | { kind: 'failures'; metric: null; planned: number; failed: number }
  | { kind: 'minimum'; metric: string; estimate: Estimate; at_least: number }
  | { kind: 'baseline'; metric: string; difference: Difference; level: number }
  | { kind: 'margin'; metric: string; difference: Difference; margin: number }
);

export interface Gate {
  holds: boolean;
  checks: GateCheck[];
}

const MOST_FAILED_PERCENT = 5;
/** How often an unchanged tutor may fail a baseline. The promise is 10%; the rest allows for approximate intervals. */
const FALSE_ALARMS = 0.06;

/** Bonferroni over the metrics, of which only one tail can fail: 95% for one or two, 97% for four, 97.6% for five. */
function baselineLevel(metrics: number): number {
  return Math.max(LEVEL, 1 - (2 * FALSE_ALARMS) / metrics);
}

/** Passes when every check passes. A check that cannot be measured fails. */
export function gate({ minimums, baseline, margin, planned, failed }: GateInput): Gate {
  if (baseline?.length === 0)
    throw new InputError('The baseline has no metric to compare. Choose a run of the same benchmark.');
  if (margin !== undefined && !baseline)
    throw new InputError('A margin is measured from a baseline. Give a baseline run too.');
  const checks = [failuresCheck(planned, failed), ...minimums.map(minimumCheck)];
  for (const { metric, clusters } of baseline ?? []) {
    checks.push(baselineCheck(metric, clusters, baselineLevel(baseline?.length ?? 1)));
    if (margin !== undefined) checks.push(marginCheck(metric, clusters, margin));
  }
  return { holds: checks.every((check) => check.holds), checks };
}

/** Whether few enough trials failed. If many did, the scored ones may not be representative. */
export function hasFewFailures({ planned, failed }: Pick<GateInput, 'planned' | 'failed'>): boolean {
  return planned > 0 && failed * 100 <= planned * MOST_FAILED_PERCENT;
}

function failuresCheck(planned: number, failed: number): GateCheck {
  const holds = hasFewFailures({ planned, failed });
  const text =
    planned > 0
      ? `${failed} of ${planned} trials failed, ${holds ? 'within' : 'more than'} the ${MOST_FAILED_PERCENT}% allowed.`
      : 'The run has no trials.';
  return { kind: 'failures', metric: null, holds, text, planned, failed };
}

function minimumCheck({ metric, estimate, at_least }: GateInput['minimums'][number]): GateCheck {
  const check = { kind: 'minimum', metric: metric.name, estimate, at_least } as const;
  const { value, low } = estimate;
  if (value === null || low === null) return { ...check, ...unmeasured(metric, estimate.reason) };
  const holds = low >= at_least;
  const bound = `its lower bound, ${beside(low, at_least)}, ${holds ? 'reaches' : 'is below'} ${at_least}`;
  return { ...check, holds, text: `${metric.title} is ${value.toFixed(3)}; ${bound}.` };
}

function baselineCheck(metric: Metric, clusters: PairedCluster[], level: number): GateCheck {
  const found = difference(metric, clusters, { level });
  const check = { kind: 'baseline', metric: metric.name, difference: found, level } as const;
  const { difference: change, low, high, detectable, verdict } = found;
  if (change === null || low === null || high === null || detectable === null) {
    return { ...check, ...unmeasured(metric, found.reason) };
  }
  const finding = { better: 'is better than', worse: 'is worse than', cannot_tell: 'cannot be told from' }[verdict];
  const interval = `${Number((level * 100).toFixed(1))}% interval ${signed(low)} to ${signed(high)}`;
  const setback = metric.lowerIsBetter ? 'rise' : 'fall';
  const sight =
    detectable < metric.range[1] - metric.range[0]
      ? `This much data could show a ${setback} of more than ${detectable.toFixed(3)}.`
      : `This little data could not show a ${setback} of any size.`;
  const text = `${metric.title} ${finding} the baseline: ${signed(change)} (${interval}). ${sight}`;
  return { ...check, holds: verdict !== 'worse', text };
}

/**
 * Uses 95% with no correction for the number of metrics. Every metric must clear the margin, so adding one cannot make
 * a false pass more likely.
 */
function marginCheck(metric: Metric, clusters: PairedCluster[], margin: number): GateCheck {
  const found = difference(metric, clusters);
  const check = { kind: 'margin', metric: metric.name, difference: found, margin } as const;
  if (found.low === null || found.high === null) return { ...check, ...unmeasured(metric, found.reason) };
  const loss = metric.lowerIsBetter ? found.high : -found.low;
  const holds = loss < margin;
  const worst =
    loss > 0 ? `could be worse than the baseline by ${beside(loss, margin)}` : 'is no worse than the baseline';
  return {
    ...check,
    holds,
    text: `${metric.title} ${worst}, ${holds ? 'within' : 'not within'} the margin of ${margin}.`,
  };
}

function unmeasured(metric: Metric, reason = ''): { holds: false; text: string } {
  return { holds: false, text: `${metric.title} cannot be checked. ${reason}`.trim() };
}

function signed(value: number): string {
  return `${value > 0 ? '+' : ''}${value.toFixed(3)}`;
}

/** Three decimals, or as many more as keep the value on its own side of the threshold: never "0.800 is below 0.8". */
function beside(value: number, threshold: number): string {
  for (let digits = 3; digits < 17; digits++) {
    const text = value.toFixed(digits);
    if (Number(text) < threshold === value < threshold) return text;
  }
  return String(value);
}
