import type { Marks } from '@tutorgauge/domain';
import { macroF1 } from '@tutorgauge/stats';
import { DIAGNOSES, type Diagnosis } from '@tutorgauge/tasks/longterm';

/** The prediction of a tutor that named none of the four. */
const NONE = 'No diagnosis';
const PREDICTIONS = [...DIAGNOSES, NONE];

const toConfusionMark = (gold: string, predicted: string): string => `confusion:${gold}>${predicted}`;

const counter =
  (totals: Marks) =>
  (gold: string, predicted: string): number =>
    totals[toConfusionMark(gold, predicted)] ?? 0;

export function diagnosisMarks(gold: Diagnosis, predicted: Diagnosis | null): Marks {
  return {
    diagnosis_scored: 1,
    diagnosis_accuracy: Number(gold === predicted),
    [toConfusionMark(gold, predicted ?? NONE)]: 1,
  };
}

export function fourClassF1(totals: Marks): number | null {
  return macroF1(counter(totals), DIAGNOSES, PREDICTIONS);
}

/** Over the labels that occur, so that one missing diagnosis adds a fifth class, which scores 0. */
export function upstreamF1(totals: Marks): number | null {
  const count = counter(totals);
  const occurs = (label: string): boolean => PREDICTIONS.some((other) => count(label, other) + count(other, label) > 0);
  return macroF1(count, PREDICTIONS.filter(occurs));
}

/** Counts by gold diagnosis, then by prediction. Null when no case had gold. */
export function buildConfusionMatrix(totals: Marks): Record<string, Record<string, number>> | null {
  if (!totals.diagnosis_scored) return null;
  const row = (gold: string): Record<string, number> =>
    Object.fromEntries(PREDICTIONS.map((predicted) => [predicted, counter(totals)(gold, predicted)]));
  return Object.fromEntries(DIAGNOSES.map((gold) => [gold, row(gold)]));
}
