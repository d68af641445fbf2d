import { roundHalfEven } from '@tutorgauge/stats';
import type { QuestionBank, Case } from './case';
import { type AnswerRecord, expandRecords, recordText, relatedHistory, SECONDS_PER_DAY, upstreamText } from './record';

export interface Features {
  overall_acc: number | null;
  related_concept_acc: number | null;
  related_concept_count: number;
  related_last_correct_interval_days: number | null;
  related_last_correct_question_info: string | null;
  recent_acc: number | null;
  recent_count: number;
  cur_question_error_rate: number;
}

function accuracy(records: AnswerRecord[]): number | null {
  return records.length ? roundHalfEven(records.filter(({ correct }) => correct).length / records.length, 2) : null;
}

/** Over the whole history, whatever part of it a tutor is shown. */
export function computeFeatures(item: Case, bank: QuestionBank, text = upstreamText): Features {
  const records = expandRecords(item, bank);
  const related = relatedHistory(records);
  const lastCorrect = related.findLast(({ correct }) => correct);
  const recent = records.history.slice(-item.recent);
  return {
    overall_acc: accuracy(records.history),
    related_concept_acc: accuracy(related),
    related_concept_count: related.length,
    related_last_correct_interval_days: lastCorrect
      ? Math.floor((records.current.seconds - lastCorrect.seconds) / SECONDS_PER_DAY)
      : null,
    related_last_correct_question_info: lastCorrect ? text(lastCorrect) : null,
    recent_acc: accuracy(recent),
    recent_count: recent.length,
    cur_question_error_rate: item.error_rate,
  };
}

/** The features as a model reads them. */
export function featuresText(item: Case, bank: QuestionBank): string {
  const features = computeFeatures(item, bank, (record) => recordText(record, bank.language));
  return JSON.stringify(features, null, 1);
}
