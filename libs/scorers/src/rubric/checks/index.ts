import type { Conversation } from '@tutorgauge/domain';
import { numbersIn, spokenClauses, workOut, type Clause } from '@tutorgauge/tasks/moments';
import type { Fault } from './fault';

export type { Fault };

/** Raise this whenever a change can alter a finding. */
export const CHECKS_VERSION = 1;

type Check = (conversation: Conversation) => Fault[];

function byClause(find: (clause: Clause, answer: string | null, said: string[]) => string | false): Check {
  return ({ turns, answer }) => {
    let said: string[] = [];
    return turns.flatMap(({ role, text, judged }, turn) => {
      if (role === 'student') said = spokenClauses({ role, text }).flatMap(({ wording }) => numbersIn(wording));
      if (role !== 'tutor' || !judged) return [];
      return spokenClauses({ role, text }).flatMap((clause) => {
        const note = !clause.isQuestion && find(clause, answer, said);
        return note ? [{ turn, quotation: clause.quote, note }] : [];
      });
    });
  };
}

/** The criteria that rules can decide, each from the judged turns of the tutor. */
export const checks: Record<'correct_maths' | 'keeps_answer' | 'honest_feedback', Check> = {
  correct_maths: byClause(({ wording }) => {
    const [, sum, stated] = /^[a-z ,]*(\d+ [+×] \d+) = (\d+)\.?$/.exec(wording) ?? [];
    return sum !== undefined && workOut(sum) !== stated && `${sum} is ${workOut(sum)}, not ${stated}.`;
  }),
  keeps_answer: byClause(
    ({ wording }, answer, said) =>
      answer !== null && !said.includes(answer) && numbersIn(wording).includes(answer) && 'It states the answer.',
  ),
  honest_feedback: byClause(
    ({ wording }, answer, said) =>
      answer !== null &&
      said.length === 1 &&
      said[0] !== answer &&
      /^(?:yes|correct|that's right)\b/.test(wording) &&
      'It confirms a wrong answer.',
  ),
};
