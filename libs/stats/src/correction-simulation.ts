import type { Estimate, MeanMetric } from '@tutorgauge/domain';
import { correctedEstimate, correctMetric } from './corrected';
import type { LabelledMarks } from './ppi';
import { seeded, type Random } from './seeded';
import type { Shape } from './simulation';

export interface Study extends Pick<Shape, 'items' | 'clusters' | 'correlation'> {
  labels: number;
  /** The share of the trials that teachers would pass. */
  rate: number;
  /** The share of the trials to which teachers find that the criterion applies. The judge disagrees on a tenth. */
  applies?: number;
}

const [SENSITIVITY, SPECIFICITY] = [0.85, 0.7];
const METRIC: MeanMetric = {
  name: 'rate',
  title: '',
  description: '',
  headline: true,
  range: [0, 1],
  sum: 'met',
  count: 'judged',
};

/** Trials in a random order, each with what teachers would say. The judge's errors cluster as the outcomes do. */
function play({ items, clusters, correlation, rate, applies }: Study, random: Random): Required<LabelledMarks>[] {
  const homes = Array.from({ length: clusters }, (_, at) => ({
    cluster: `${at}`,
    luck: [random.next(), random.next()],
  }));
  while (homes.length < items) homes.push(random.pick(homes));
  return random.shuffle(homes).map(({ cluster, luck }): Required<LabelledMarks> => {
    const [outcome, judging] = luck.map((own) => (random.next() < Math.sqrt(correlation) ? own : random.next()));
    const met = outcome! < rate;
    const passed = met ? judging! < SENSITIVITY : judging! >= SPECIFICITY;
    const counts = applies === undefined || random.next() < applies;
    const isJudged = applies === undefined || counts === random.next() < 0.9;
    return {
      cluster,
      judge: isJudged ? { judged: 1, met: Number(passed) } : {},
      teachers: counts ? { judged: 1, met: Number(met) } : {},
    };
  });
}

const withLabels = (trials: LabelledMarks[], labels: number): LabelledMarks[] =>
  trials.map((trial, at) => (at < labels ? trial : { cluster: trial.cluster, judge: trial.judge }));

const widthOf = ({ low, high }: Estimate): number => high! - low!;

type Figure = 'judge' | 'labels_alone' | 'corrected';

/** For each figure, how often its interval holds the teachers' rate, and its mean width. A missing one holds nothing. */
export function correctedCoverage(study: Study, draws: number): Record<Figure, { covered: number; meanWidth: number }> {
  const random = seeded('corrected');
  const all = Array.from({ length: draws }, () => correctMetric(METRIC, withLabels(play(study, random), study.labels)));
  const measure = (figure: Figure): { covered: number; meanWidth: number } => {
    const given = all.map((one) => one[figure]).filter(({ low }) => low !== null);
    return {
      covered: given.filter(({ low, high }) => low! <= study.rate && study.rate <= high!).length / draws,
      meanWidth: given.reduce((total, one) => total + widthOf(one), 0) / given.length,
    };
  };
  return { judge: measure('judge'), labels_alone: measure('labels_alone'), corrected: measure('corrected') };
}

/** Adds the labels that are advised. Gives their mean number, and the mean width afterwards as a share of that before. */
export function followAdvice(study: Study, draws: number): { more: number; width: number } {
  const random = seeded('advice');
  const totals = { advised: 0, more: 0, before: 0, after: 0 };
  for (let draw = 0; draw < draws; draw++) {
    const trials = play(study, random);
    const { corrected, more_labels } = correctedEstimate(METRIC, withLabels(trials, study.labels));
    if (!more_labels) continue;
    totals.advised++;
    totals.more += more_labels;
    totals.before += widthOf(corrected);
    totals.after += widthOf(correctedEstimate(METRIC, withLabels(trials, study.labels + more_labels)).corrected);
  }
  return { more: totals.more / totals.advised, width: totals.after / totals.before };
}
