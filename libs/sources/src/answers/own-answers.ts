import { setImmediate as nextTurn } from 'node:timers/promises';
import { cleanLaterNotes } from '@tutorgauge/deid';
import type { Finding, Transcript } from '@tutorgauge/domain';
import type { Question } from '@tutorgauge/tasks/longterm';

/** Too short for a phone number or a date, and with no letter of a name. */
const HARMLESS = /^[^\p{L}]{0,5}$/u;

/**
 * De-identifies what one student wrote for these questions. A name that the question itself uses stays, since it may
 * be the answer.
 */
export async function cleanOwnAnswers(
  answers: { text: string; question: Question }[],
  uid: string,
  key: Uint8Array,
): Promise<string[]> {
  // A log may have the question's right answer under `answer`, and the tutor must not be shown that.
  const written = answers.map(({ text, question }) => (question.answer.includes(text) ? '' : text));
  const doubtful = [...written.keys()].filter((at) => !HARMLESS.test(written[at] ?? ''));
  if (doubtful.length === 0) return written;
  const questions = new Set(doubtful.flatMap((at) => answers[at]?.question ?? []));
  const about: Transcript = {
    transcript_id: uid,
    turns: [...questions].map(({ content, options }, at) => ({
      turn_number: at + 1,
      role: 'Tutor',
      text: [content, ...options.flat()].join('\n'),
      start_seconds: null,
      end_seconds: null,
    })),
    enrichments: [],
    session: { session_id: null, tutor_id: null, student_id: null, primary_language: null },
  };
  const notes = doubtful.map((at) => written[at] ?? '');
  const cleaned = await cleanLaterNotes(notes, { key, about });
  // The rules take a while, and this process also answers requests.
  await nextTurn();
  doubtful.forEach((at, index) => (written[at] = cleaned[index] ?? ''));
  return written;
}

export function ownAnswersFinding(kept: number, isKey: boolean): Finding {
  const note = isKey
    ? "The log's answer column is the same for right and wrong answers, so it was left out."
    : 'What students wrote for their wrong answers is de-identified and shown to the tutor. Rules can miss a personal detail: read some cases before you share them.';
  return { title: "Students' own answers", figures: { kept }, notes: [note] };
}
