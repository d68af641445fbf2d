import type { Marks } from '@tutorgauge/domain';
import {
  DIAGNOSES,
  computeFeatures,
  memoryQuestions,
  UNKNOWN,
  type CaseScene,
  type Diagnosis,
  type Features,
} from '@tutorgauge/tasks/longterm';
import { diagnosisMarks } from './confusion';
import { memoryMarks } from './marks';
import { matches } from './rules';

// Only the four days are the paper's. The other cut-offs are round numbers, fitted to no data.
const FORGETTING_DAYS = 4;
const WEAK_ACCURACY = 0.5;
const MASTERED_ACCURACY = 0.8;
const HARD_ERROR_RATE = 0.5;

export function diagnoseByRule(features: Features): Diagnosis {
  const accuracy = features.related_concept_acc ?? 0;
  if (accuracy < WEAK_ACCURACY) return 'Conceptual Gap';
  if (accuracy <= MASTERED_ACCURACY) return 'Procedural Error';
  if ((features.related_last_correct_interval_days ?? 0) > FORGETTING_DAYS) return 'Recall Failure';
  return features.cur_question_error_rate >= HARD_ERROR_RATE ? 'Transfer Deficit' : 'Procedural Error';
}

export function baselines(scene: CaseScene, labels: Record<string, number>): Record<string, Marks> {
  const { item, shared } = scene;
  const majority = DIAGNOSES.reduce((best, label) => ((labels[label] ?? 0) > (labels[best] ?? 0) ? label : best));
  return {
    majority_class: item.gold ? diagnosisMarks(item.gold.diagnosis, majority) : {},
    feature_rule: item.gold ? diagnosisMarks(item.gold.diagnosis, diagnoseByRule(computeFeatures(item, shared))) : {},
    always_unknown: memoryMarks(memoryQuestions(scene).map(({ answer }) => matches(answer, UNKNOWN))),
  };
}
