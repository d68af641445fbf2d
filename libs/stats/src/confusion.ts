import type { DerivedMetric, Marks } from '@tutorgauge/domain';

/** One row's marks for a binary label: `PREFIX_tp`, `_fp`, `_fn` or `_tn`, and the counts that the metrics rest on. */
export function confusionMarks(prefix: string, gold: boolean, predicted: boolean): Marks {
  const outcome = `${gold === predicted ? 't' : 'f'}${predicted ? 'p' : 'n'}`;
  return {
    [`${prefix}_${outcome}`]: 1,
    [`${prefix}_rows`]: 1,
    [`${prefix}_gold`]: Number(gold),
    [`${prefix}_predicted`]: Number(predicted),
    [`${prefix}_either`]: Number(gold || predicted),
  };
}

type Confusion = Record<'tp' | 'fp' | 'fn' | 'tn', number>;

/** The metrics of a binary label, over the marks that `confusionMarks` gives for the same prefix. */
export function confusionMetrics(prefix: string): Record<'precision' | 'recall' | 'f1' | 'kappa', DerivedMetric> {
  const metric = (name: string, count: string, fraction: (cells: Confusion) => [number, number]) => ({
    name: `${prefix}_${name}`,
    headline: false,
    range: [0, 1] as const,
    count: `${prefix}_${count}`,
    value(totals: Marks): number | null {
      const cell = (outcome: string): number => totals[`${prefix}_${outcome}`] ?? 0;
      const [part, whole] = fraction({ tp: cell('tp'), fp: cell('fp'), fn: cell('fn'), tn: cell('tn') });
      return whole > 0 ? part / whole : null;
    },
  });
  return {
    precision: {
      ...metric('precision', 'predicted', ({ tp, fp }) => [tp, tp + fp]),
      title: 'Precision',
      description: 'Of the rows that the judge marked, the share that the labels mark too.',
      whyNull: 'The judge marked no row.',
    },
    recall: {
      ...metric('recall', 'gold', ({ tp, fn }) => [tp, tp + fn]),
      title: 'Recall',
      description: 'Of the rows that the labels mark, the share that the judge marked too.',
      whyNull: 'The labels mark no row.',
    },
    f1: {
      ...metric('f1', 'either', ({ tp, fp, fn }) => [2 * tp, 2 * tp + fp + fn]),
      title: 'F1',
      description: 'The harmonic mean of precision and recall.',
      whyNull: 'Neither the judge nor the labels mark any row.',
    },
    kappa: {
      ...metric('kappa', 'rows', ({ tp, fp, fn, tn }) => [
        2 * (tp * tn - fp * fn),
        (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn),
      ]),
      range: [-1, 1],
      title: "Cohen's kappa",
      description: 'Agreement beyond chance: 0 is what guessing gives, and 1 is full agreement.',
      whyNull: 'No row has this label.',
    },
  };
}

/** One row's marks for a label with any number of levels. */
export function levelMarks(prefix: string, gold: string, predicted: string): Marks {
  return { [`${prefix}_rows`]: 1, [`${prefix}:${gold}>${predicted}`]: 1 };
}

/** Cohen's unweighted kappa, and the mean F1 of the levels that either side used, over the marks of `levelMarks`. */
export function levelMetrics(prefix: string, levels: string[]): Record<'kappa' | 'macro_f1', DerivedMetric> {
  const total = (count: (level: string) => number): number => levels.reduce((sum, level) => sum + count(level), 0);
  const read = (totals: Marks) => {
    const cell = (gold: string, predicted: string): number => totals[`${prefix}:${gold}>${predicted}`] ?? 0;
    const gold = (level: string): number => total((other) => cell(level, other));
    return { cell, gold, predicted: (level: string): number => total((other) => cell(other, level)) };
  };
  const { kappa } = confusionMetrics(prefix);
  return {
    kappa: {
      ...kappa,
      value(totals) {
        const { cell, gold, predicted } = read(totals);
        const [rows, byChance] = [total(gold), total((level) => gold(level) * predicted(level))];
        const agreed = total((level) => cell(level, level));
        return rows ** 2 > byChance ? (rows * agreed - byChance) / (rows ** 2 - byChance) : null;
      },
    },
    macro_f1: {
      ...kappa,
      name: `${prefix}_macro_f1`,
      title: 'Macro-F1',
      description: 'The mean F1 of the levels, rare or common alike.',
      range: [0, 1],
      value(totals) {
        const { cell, gold, predicted } = read(totals);
        return macroF1(
          cell,
          levels.filter((level) => gold(level) + predicted(level) > 0),
        );
      },
    },
  };
}

/**
 * The mean F1 over `labels`; a label that nobody used scores 0. `predictedLabels` names every value that a prediction
 * can take: one outside `labels` is a miss for its gold label and no class of its own. Null with no rows.
 */
export function macroF1(
  count: (gold: string, predicted: string) => number,
  labels: readonly string[],
  predictedLabels: readonly string[] = labels,
): number | null {
  const predictions = [...new Set([...labels, ...predictedLabels])];
  let rows = 0;
  let sum = 0;
  for (const label of labels) {
    const gold = predictions.reduce((total, other) => total + count(label, other), 0);
    const predicted = labels.reduce((total, other) => total + count(other, label), 0);
    rows += gold;
    if (gold > 0) sum += (2 * count(label, label)) / (gold + predicted);
  }
  return rows > 0 ? sum / labels.length : null;
}
