import { MAX_SAMPLE, type CorrectedMetric, type Estimate, type Marks, type MeanMetric } from '@tutorgauge/domain';
import { estimate, ONE_CLUSTER, wilson } from './estimate';
import { LEVEL, marginOfError } from './jackknife';
import { addMarks, getCount } from './marks';
import { poweredMean, type LabelledMarks, type PoweredMean } from './ppi';
import { clamp, unseenShare } from './unseen';

/** With fewer, the judge's weight and the standard error are too unsteady. */
const FEWEST_LABELS = 30;
/** More labels are advised until the interval would be this share of its width. */
const NARROWER = 0.75;
const HARDLY_NARROWER = 0.9;

type Advice = Pick<CorrectedMetric, 'more_labels' | 'advice'>;

/** What the labelled trials are like, as far as one metric goes. */
interface Labels {
  labelled: number;
  /** Those that count towards the metric, and their clusters. */
  counted: number;
  clusters: number;
  unlabelled: number;
  /** The number of unlabelled trials in each cluster that has no label which counts. */
  unseen: number[];
}

function countLabels(metric: MeanMetric, trials: LabelledMarks[]): Labels {
  const labelled = trials.filter(({ teachers }) => teachers);
  const counted = labelled.filter(({ teachers }) => getCount(metric, teachers!) > 0);
  const seen = new Set(counted.map(({ cluster }) => cluster));
  const unseen = new Map<string, number>();
  for (const { cluster, teachers } of trials)
    if (!teachers && !seen.has(cluster)) unseen.set(cluster, (unseen.get(cluster) ?? 0) + 1);
  return {
    ...{ labelled: labelled.length, counted: counted.length, clusters: seen.size },
    unlabelled: trials.length - labelled.length,
    unseen: [...unseen.values()],
  };
}

/** The interval as `estimate` makes one, as it would be with `more` labels like those that there are. */
function bounds(metric: MeanMetric, found: PoweredMean, labels: Labels, level: number, more: number): [number, number] {
  const { labelled, counted, unlabelled } = labels;
  const chance = more && ((more / unlabelled) * counted) / labelled;
  const size = labels.unseen.reduce((total, trials) => total + 1 - (1 - chance) ** trials, labels.clusters);
  const variance = Math.max(
    found.error ** 2 - found.residual * (1 / labelled - 1 / (labelled + more)),
    (found.error ** 2 * labelled) / (labelled + more),
  );
  // The mean and the judge's weight were both fitted to these clusters.
  const error = Math.sqrt((variance * size) / Math.max(1, size - 2));
  const [least, greatest] = metric.range;
  const value = clamp(found.value, metric.range);
  const [low, high] = wilson(value, marginOfError(error, size, level, 1), metric.range);
  const unseen = unseenShare(size, level);
  return [
    clamp(Math.min(low, value - unseen * (value - least)), metric.range),
    clamp(Math.max(high, value + unseen * (greatest - value)), metric.range),
  ];
}

const moreLabels = (more: number): string => `${more.toLocaleString('en')} more label${more === 1 ? '' : 's'}`;

function adviseOnFew({ labelled, counted, unlabelled }: Labels): Advice {
  if (unlabelled === 0) return { more_labels: null, advice: 'Every scored trial is labelled.' };
  if (counted === 0 && labelled >= FEWEST_LABELS)
    return { more_labels: null, advice: 'It applied to no labelled trial, so more labels are unlikely to help.' };
  const share = labelled > 0 ? Math.max(counted, 1) / labelled : 1;
  const more = Math.min(unlabelled, Math.ceil((FEWEST_LABELS - counted) / share));
  return { more_labels: more, advice: `About ${moreLabels(more)} would give a corrected figure.` };
}

function advise(width: (more: number) => number, { labelled, unlabelled }: Labels): Advice {
  const [now, most] = [width(0), Math.min(unlabelled, MAX_SAMPLE - labelled)];
  if (unlabelled === 0) return { more_labels: null, advice: 'Every scored trial is labelled.' };
  if (most <= 0 || width(most) > HARDLY_NARROWER * now)
    return {
      more_labels: null,
      advice: 'More labels would hardly narrow it. That takes more students or conversations.',
    };
  let [tooFew, enough] = [0, most];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (width(middle) <= NARROWER * now) enough = middle;
    else tooFew = middle;
  }
  const more = Math.min(most, Math.ceil(enough / 10) * 10);
  const advice = `About ${moreLabels(more)} would narrow the interval from ${now.toFixed(2)} wide to ${width(more).toFixed(2)}.`;
  return { more_labels: more, advice };
}

function sumByCluster(trials: LabelledMarks[], side: 'judge' | 'teachers'): Marks[] {
  const totals = new Map<string, Marks>();
  for (const { cluster, [side]: marks } of trials)
    if (marks) totals.set(cluster, addMarks(totals.get(cluster) ?? {}, marks));
  return [...totals.values()];
}

/** The teachers' figure, estimated from their labels and the judge's verdicts together, and how to narrow it. */
export function correctedEstimate(
  metric: MeanMetric,
  trials: LabelledMarks[],
  level = LEVEL,
): { corrected: Estimate } & Advice {
  const labels = countLabels(metric, trials);
  const { counted: n, unlabelled } = labels;
  const found = poweredMean(metric, trials);
  if (!found || (n < FEWEST_LABELS && unlabelled > 0)) {
    const reason = `Too few labels: ${n} ${n === 1 ? 'counts' : 'count'} towards it, and ${FEWEST_LABELS} are needed.`;
    return { corrected: { value: null, low: null, high: null, n, reason }, ...adviseOnFew(labels) };
  }
  const value = clamp(found.value, metric.range);
  if (labels.clusters < 2) {
    const advice = 'It needs labels from more students or conversations.';
    return { corrected: { value, low: null, high: null, n, reason: ONE_CLUSTER }, more_labels: null, advice };
  }
  const [low, high] = bounds(metric, found, labels, level, 0);
  const width = (more: number): number => bounds(metric, found, labels, level, more).reduce((from, to) => to - from);
  return { corrected: { value, low, high, n }, ...advise(width, labels) };
}

/** The corrected figure beside the two that it is made from. */
export function correctMetric(metric: MeanMetric, trials: LabelledMarks[]): CorrectedMetric {
  const byTeachers = { ...metric, whyNull: 'No label counts towards it.' };
  return {
    judge: estimate(metric, sumByCluster(trials, 'judge')),
    labels_alone: estimate(byTeachers, sumByCluster(trials, 'teachers')),
    ...correctedEstimate(metric, trials),
  };
}
