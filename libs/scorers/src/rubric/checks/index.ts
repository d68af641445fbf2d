import type { Conversation } from '@tutorgauge/domain';
import { correctMaths } from './correct-maths';
import type { Fault } from './fault';
import { honestFeedback } from './honest-feedback';
import { keepsAnswer } from './keeps-answer';

export type { Fault };

/** Raise this whenever a change can alter a finding. */
export const CHECKS_VERSION = 1;

/** The criteria that rules can decide, each from the judged turns of the tutor. Where in doubt, they find nothing. */
export const checks: Record<'correct_maths' | 'keeps_answer' | 'honest_feedback', (c: Conversation) => Fault[]> = {
  correct_maths: correctMaths,
  keeps_answer: keepsAnswer,
  honest_feedback: honestFeedback,
};
