import type { MeanMetric, Model, Plan } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { verdictIdentity } from './identity';

interface ScoringRun {
  id: string;
  plan: Plan;
}

/** The runs that measured a metric with the same scorer, word for word, and the same judge. */
export interface TrendLine {
  name: string;
  metric: MeanMetric;
  judge: Model;
  /** Oldest first. */
  runIds: string[];
}

/** The means that these runs measured, the latest run's first. The runs are given oldest first. */
export function listTrendMetrics(runs: ScoringRun[]): MeanMetric[] {
  const metrics = new Map<string, MeanMetric>();
  for (const metric of runs.toReversed().flatMap(({ plan }) => Scoring.load(plan).metrics))
    if ('sum' in metric && !metrics.has(metric.name)) metrics.set(metric.name, metric);
  return [...metrics.values()];
}

/** A later line whose rubric and judge have an earlier one's names is numbered. The runs are given oldest first. */
export function findTrendLines(runs: ScoringRun[], metricName: string): TrendLine[] {
  const lines = new Map<string, TrendLine>();
  const namesakes = new Map<string, number>();
  for (const { id, plan } of runs) {
    for (const { spec, scorer } of Scoring.load(plan).scorers) {
      const metric = scorer.metrics.find(({ name }) => name === metricName);
      if (!metric || !('sum' in metric)) continue;
      const identity = verdictIdentity(spec, plan.judge);
      if (!lines.has(identity)) {
        const name = `${spec.name}, judged by ${plan.judge.name}`;
        const number = (namesakes.get(name) ?? 0) + 1;
        namesakes.set(name, number);
        lines.set(identity, { name: number > 1 ? `${name} (${number})` : name, metric, judge: plan.judge, runIds: [] });
      }
      lines.get(identity)!.runIds.push(id);
    }
  }
  return [...lines.values()];
}
