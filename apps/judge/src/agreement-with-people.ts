import type { Calibration, Estimate, LabelledReplay, Marks, Metric, StoredVerdict, Task } from '@tutorgauge/domain';
import type { Scoring } from '@tutorgauge/scorers';
import {
  addMarks,
  confusionMarks,
  confusionMetrics,
  estimate,
  levelMarks,
  levelMetrics,
  sumMarks,
} from '@tutorgauge/stats';

export type Judged = { row: LabelledReplay } & ({ verdicts: StoredVerdict[] } | { failure: string });

const MAX_DISAGREEMENTS = 1000;
const NO_YES = ['false', 'true'];

export function agreementWithPeople(
  task: Task,
  scoring: Scoring,
  judged: Judged[],
): Omit<Calibration, 'id' | 'judge' | 'scorer' | 'created_at'> {
  const criteria = new Map(scoring.scorers.flatMap(({ scorer }) => Object.entries(scorer.levels ?? {})));
  const getLevels = (label: string): string[] => criteria.get(label) ?? NO_YES;
  const clusters = new Map<string, Marks>();
  const failures = new Map<string, number>();
  const disagreements: Calibration['disagreements'] = [];
  let disagreement_count = 0;
  for (const one of judged) {
    if ('failure' in one) {
      failures.set(one.failure, (failures.get(one.failure) ?? 0) + 1);
      continue;
    }
    const { key, cluster, judging, labels } = one.row;
    const decisions = scoring.decisions(one.verdicts);
    const totals = clusters.get(cluster) ?? {};
    clusters.set(cluster, totals);
    for (const label of Object.keys(labels)) {
      if (decisions[label] === undefined) {
        addMarks(totals, { [`${label}:left out`]: 1 });
        continue;
      }
      const levels = { people: String(labels[label]), judge: String(decisions[label]) };
      const best = getLevels(label).at(-1);
      const [people, judge] = [levels.people === best, levels.judge === best];
      addMarks(totals, { ...confusionMarks(label, people, judge), ...levelMarks(label, levels.people, levels.judge) });
      if (levels.people === levels.judge || disagreement_count++ >= MAX_DISAGREEMENTS) continue;
      disagreements.push({
        key,
        label,
        people,
        judge,
        ...(criteria.has(label) && { levels }),
        sections: [
          ...task.describe(judging, judging.replay),
          ...scoring.describe(one.verdicts).flatMap(({ sections }) => sections),
        ],
      });
    }
  }
  const names = new Set(judged.flatMap(({ row }) => Object.keys(row.labels)));
  const scored = judged.filter((one) => 'verdicts' in one).length;
  return {
    planned: judged.length,
    scored,
    failed: judged.length - scored,
    labels: Object.fromEntries(
      [...names].map((label) => [label, computeFigures(label, getLevels(label), [...clusters.values()])]),
    ),
    failures: [...failures].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count),
    disagreement_count,
    disagreements,
  };
}

function computeFigures(label: string, levels: string[], clusters: Marks[]): Calibration['labels'][string] {
  const [binary, general] = [confusionMetrics(label), levelMetrics(label, levels)];
  const ofBetterLevel = (metric: Metric): Estimate =>
    levels.length === 2
      ? estimate(metric, clusters)
      : { value: null, low: null, high: null, n: 0, reason: 'The criterion has more than two levels.' };
  const intervals = {
    precision: ofBetterLevel(binary.precision),
    recall: ofBetterLevel(binary.recall),
    f1: ofBetterLevel(binary.f1),
    kappa: estimate(general.kappa, clusters),
  };
  const { precision, recall, f1, kappa } = intervals;
  const { value: macro_f1, low, high } = estimate(general.macro_f1, clusters);
  return {
    n: kappa.n,
    left_out: sumMarks(clusters)[`${label}:left out`] ?? 0,
    ...{ precision: precision.value, recall: recall.value, f1: f1.value, kappa: kappa.value },
    intervals,
    macro_f1,
    macro_f1_interval: { low, high },
  };
}
