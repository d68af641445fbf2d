import type { Played } from '@tutorgauge/domain';
import type { QuestionBank, Case, Diagnosis, Replay } from '@tutorgauge/tasks/longterm';
import { z } from 'zod';
import type { Citation } from './grounding';

export type CaseJudging = Played<Case, Replay, QuestionBank>;

const Mark = z.literal([1, 2, 3, 4, 5]);

/** With upstream's field names. The paper calls comprehension "appropriateness". */
export const TeachingMarks = z.strictObject({
  history_score: Mark,
  strategy_score: Mark,
  coherence_score: Mark,
  comprehension_score: Mark,
  overall_score: Mark,
});

/** `reason` is upstream's name for the judge's finding. */
export type Teaching = { reason: string } & z.infer<typeof TeachingMarks>;

export const NO_TEACHING: Teaching = {
  reason: 'The tutor wrote no message to the student.',
  history_score: 1,
  strategy_score: 1,
  coherence_score: 1,
  comprehension_score: 1,
  overall_score: 1,
};

export interface MemoryVerdict {
  id: string;
  correct: boolean;
  /** The judge's, when the answer did not match and a model judged it. */
  reason: string | null;
}

export interface Verdict {
  memory: MemoryVerdict[];
  /** Null without a gold diagnosis, and in plain turns without a model judge. */
  diagnosis_correct: boolean | null;
  /** In plain turns: the diagnosis that the judge read in the tutor's words, which may be none of the four. */
  reading?: { diagnosis: Diagnosis | null; finding: string };
  /** Null without reference teaching or without a model judge. */
  teaching: Teaching | null;
  /** Null without reference teaching. */
  rouge: { words: number; characters: number } | null;
  citations: Citation[];
}
