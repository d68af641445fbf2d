import type { Marks, MeanMetric } from '@tutorgauge/domain';

/** A scored trial. Those with `teachers` must be a random sample of them all. */
export interface LabelledMarks {
  cluster: string;
  judge: Marks;
  teachers?: Marks;
}

export interface PoweredMean {
  value: number;
  /** From 0, which ignores the judge, to 1. */
  weight: number;
  /** The standard error, with no allowance for a small sample. */
  error: number;
  /** The variance that one label leaves unexplained. Going from n labels to m takes 1/n − 1/m of it off `error`². */
  residual: number;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * The teachers' mean over all trials, by PPI++ (Angelopoulos, Duchi and Zrnic, 2023): their mean on the labelled trials,
 * plus a weighted share of how the judge's mean differs between the other trials and those. The weight is the one that
 * gives the least variance. Null when no label counts towards the metric.
 *
 * Judge and teachers may disagree on whether a trial counts at all, so each side's ratio is linearised: a trial scores
 * its `sum` less the mean times its `count`. Where every trial counts, that is the paper's estimator.
 */
export function poweredMean({ sum, count }: MeanMetric, trials: LabelledMarks[]): PoweredMean | null {
  const labelled = trials.filter((trial) => trial.teachers);
  const others = trials.filter((trial) => !trial.teachers);
  const linearise = (all: Marks[]): { ratio: number; share: number; score: (marks: Marks) => number } => {
    const share = mean(all.map((marks) => marks[count] ?? 0));
    const ratio = share > 0 ? mean(all.map((marks) => marks[sum] ?? 0)) / share : 0;
    return { ratio, share, score: (marks) => (marks[sum] ?? 0) - ratio * (marks[count] ?? 0) };
  };
  const teachers = linearise(labelled.map((trial) => trial.teachers!));
  if (!(teachers.share > 0)) return null;
  const judge = linearise(trials.map((trial) => trial.judge));

  const truths = labelled.map((trial) => teachers.score(trial.teachers!));
  const guesses = labelled.map((trial) => judge.score(trial.judge));
  const otherGuesses = others.map((trial) => judge.score(trial.judge));
  const [guessMean, otherMean] = [mean(guesses), others.length > 0 ? mean(otherGuesses) : 0];
  const covariance = mean(truths.map((truth, at) => truth * guesses[at]!));
  const variance = [...guesses, ...otherGuesses].reduce((total, guess) => total + guess ** 2, 0) / (trials.length - 1);
  // Rounding leaves a judge that always says the same a variance that is not quite 0.
  const slope = variance > 1e-12 ? Math.max(0, covariance / variance) : 0;
  const weight = Math.min(1, (slope * others.length) / trials.length);

  const influence = new Map<string, number>();
  const add = ({ cluster }: LabelledMarks, amount: number): unknown =>
    influence.set(cluster, (influence.get(cluster) ?? 0) + amount / teachers.share);
  labelled.forEach((trial, at) => add(trial, (truths[at]! - weight * (guesses[at]! - guessMean)) / labelled.length));
  others.forEach((trial, at) => add(trial, (weight * (otherGuesses[at]! - otherMean)) / others.length));
  const unexplained = truths.map((truth, at) => truth - Math.min(1, slope) * (guesses[at]! - guessMean));
  return {
    value: teachers.ratio + (weight * (otherMean - guessMean)) / teachers.share,
    weight,
    error: Math.sqrt([...influence.values()].reduce((total, amount) => total + amount ** 2, 0)),
    residual: mean(unexplained.map((amount) => (amount / teachers.share) ** 2)),
  };
}
