import type { Estimate, GateCheck, MeanMetric } from '@tutorgauge/domain';
import { correctedEstimate } from '../corrected';
import type { Difference } from '../difference';
import { LEVEL } from '../jackknife';
import type { LabelledMarks } from '../ppi';
import { baselineCheck, baselineLevel, possibleLoss } from './baseline';
import { beside, check, unmeasured } from './check';

/** One metric, with the baseline's trials as `a` and those of the run under test as `b`. */
export interface CorrectedPair {
  metric: MeanMetric;
  a: LabelledMarks[];
  b: LabelledMarks[];
  margin?: number;
}

const retitle = (metric: MeanMetric): MeanMetric => ({ ...metric, title: `${metric.title} (corrected)` });

/** With too few labels it fails, and is not merely inconclusive. */
export function correctedMinimumCheck(metric: MeanMetric, trials: LabelledMarks[], at_least: number): GateCheck {
  const { corrected, more_labels, advice } = correctedEstimate(metric, trials);
  const { value, low, high, reason } = corrected;
  const titled = retitle(metric);
  if (value === null || low === null || high === null)
    return { ...unmeasured('minimum', titled, `${reason} ${advice}`), more_labels };
  const finding = `${titled.title} is ${value.toFixed(3)}; its lower bound, ${beside(low, at_least)},`;
  if (low >= at_least) return check('minimum', metric, 'pass', `${finding} reaches ${at_least}.`);
  if (high < at_least) return check('minimum', metric, 'fail', `${finding} is below ${at_least}.`);
  const text = `${finding} is below ${at_least}, but its interval reaches that, so the check is inconclusive. ${advice}`;
  return { ...check('minimum', metric, 'inconclusive', text), more_labels };
}

/**
 * b − a, with Newcombe's interval from each side's own. The two samples hold different items, so they are not paired;
 * what they do share only makes the interval wider than it need be.
 */
function correctedDifference({ metric, a, b }: CorrectedPair, level: number): Difference {
  const sides = [a, b].map((trials) => correctedEstimate(metric, trials, level));
  const [before, after] = sides.map(({ corrected }) => corrected) as [Estimate, Estimate];
  const known = { a: before.value, b: after.value, n: Math.min(before.n, after.n) };
  const lacking = sides.findIndex(({ corrected }) => corrected.low === null);
  if (lacking >= 0) {
    const { corrected, advice } = sides[lacking]!;
    const reason = `${lacking === 0 ? 'The baseline' : 'This run'} has no corrected figure. ${corrected.reason} ${advice}`;
    return { ...known, difference: null, low: null, high: null, verdict: 'cannot_tell', detectable: null, reason };
  }
  const difference = after.value! - before.value!;
  const down = Math.hypot(after.value! - after.low!, before.high! - before.value!);
  const up = Math.hypot(after.high! - after.value!, before.value! - before.low!);
  const [low, high] = [difference - down, difference + up];
  const [rise, fall] = metric.lowerIsBetter ? (['worse', 'better'] as const) : (['better', 'worse'] as const);
  const verdict = low > 0 ? rise : high < 0 ? fall : 'cannot_tell';
  return { ...known, difference, low, high, verdict, detectable: metric.lowerIsBetter ? down : up };
}

function marginCheck(pair: CorrectedPair, margin: number, isWorse: boolean): GateCheck {
  const [metric, found] = [retitle(pair.metric), correctedDifference(pair, LEVEL)];
  if (found.low === null) return unmeasured('margin', metric, found.reason);
  const { most } = possibleLoss(metric, found);
  const worst = `${metric.title} ${most > 0 ? `could be worse than the baseline by ${beside(most, margin)}` : 'is no worse than the baseline'}`;
  if (most < margin) return check('margin', metric, 'pass', `${worst}, within the margin of ${margin}.`);
  if (isWorse) return check('margin', metric, 'worse', `${worst}, not within the margin of ${margin}.`);
  const text = `${worst} and the margin is ${margin}, so the check is inconclusive. More labels on both runs would narrow it.`;
  return check('margin', metric, 'inconclusive', text);
}

export function correctedBaselineChecks(all: CorrectedPair[]): GateCheck[] {
  const level = baselineLevel(all.length);
  return all.flatMap((pair) => {
    const first = baselineCheck(retitle(pair.metric), correctedDifference(pair, level), level);
    return pair.margin === undefined ? first : [first, marginCheck(pair, pair.margin, first.outcome === 'worse')];
  });
}
