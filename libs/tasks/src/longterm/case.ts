import type { Scene } from '@tutorgauge/domain';
import type { Diagnosis } from './diagnosis';

export interface Question {
  id: string;
  type: string;
  content: string;
  /** Letter and text. Pairs, because their order is part of a case's key and a database may reorder an object. */
  options: [string, string][];
  concepts: string[];
  /** Like `analysis`, never shown to a tutor. */
  answer: string[];
  analysis: string;
}

/** What the cases of a dataset share. */
export interface QuestionBank {
  questions: Question[];
  /** The language's name. Null when the questions do not show which it is. */
  language: string | null;
}

export interface Gold {
  source: 'experts' | 'model' | 'generated';
  /** Three questions, or none when they are to be derived from the log. */
  memory: { query: string; answer: string }[];
  diagnosis: Diagnosis;
  reason: string;
  /** The reference teaching. It may be empty. */
  content: string;
}

/** A student's answers, oldest first, in columns to keep them small. The last is the question just missed. */
export interface Window {
  /** Positions in the bank. */
  questions: number[];
  /** One digit for each answer: 1 right, 0 wrong. */
  responses: string;
  /** Seconds since the answer before; for the first, since 1970. */
  gaps: number[];
  /** The times as a sequences file spelled them, where that is not our spelling: they are part of the key. */
  timestamps?: string[];
  /** What the student wrote for each wrong answer, de-identified, where the log has it. It is no part of the key. */
  own_answers?: string[];
}

export interface Case extends Window {
  /** Upstream's `_key`, made with `uid`. */
  key: string;
  /** A keyed hash, unless the ids were kept. */
  uid: string;
  /** How many of the latest records `recent_acc` covers. */
  recent: number;
  /** The share of wrong answers to the current question, over all the dataset's windows. */
  error_rate: number;
  gold: Gold | null;
}

export type CaseScene = Scene<Case, QuestionBank>;
