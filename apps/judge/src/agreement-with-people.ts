import type { Calibration, LabelledReplay, Marks, StoredVerdict, Task } from '@tutorgauge/domain';
import type { Scoring } from '@tutorgauge/scorers';
import { addMarks, confusionMarks, confusionMetrics, estimate } from '@tutorgauge/stats';

export type Judged = { row: LabelledReplay } & ({ verdicts: StoredVerdict[] } | { failure: string });

const MAX_DISAGREEMENTS = 1000;

export function agreementWithPeople(
  task: Task,
  scoring: Scoring,
  judged: Judged[],
): Omit<Calibration, 'id' | 'judge' | 'scorer' | 'created_at'> {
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
    for (const [label, people] of Object.entries(labels)) {
      const judge = decisions[label] === true;
      clusters.set(cluster, addMarks(clusters.get(cluster) ?? {}, confusionMarks(label, people, judge)));
      if (people === judge || disagreement_count++ >= MAX_DISAGREEMENTS) continue;
      disagreements.push({
        key,
        label,
        people,
        judge,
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
    labels: Object.fromEntries([...names].map((label) => [label, computeFigures(label, [...clusters.values()])])),
    failures: [...failures].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count),
    disagreement_count,
    disagreements,
  };
}

function computeFigures(label: string, clusters: Marks[]): Calibration['labels'][string] {
  const metrics = confusionMetrics(label);
  const precision = estimate(metrics.precision, clusters);
  const recall = estimate(metrics.recall, clusters);
  const f1 = estimate(metrics.f1, clusters);
  const kappa = estimate(metrics.kappa, clusters);
  const values = { precision: precision.value, recall: recall.value, f1: f1.value, kappa: kappa.value };
  return { n: kappa.n, ...values, intervals: { precision, recall, f1, kappa } };
}
