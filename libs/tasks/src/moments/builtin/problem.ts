import { findExpression } from './arithmetic';
import { clausesIn, spokenClauses } from './clauses';
import { ANY_TOPIC, TOPICS } from './topics';
import type { Turn } from './turn';
import { numbersIn } from './wording';

/** Only digits and operators are taken from the conversation, so nobody's words can steer a control tutor's reply. */
export interface Problem {
  expression: string | undefined;
  topic: typeof ANY_TOPIC;
  /** The number that the student gave last, if they gave exactly one. */
  answer: string | undefined;
}

/** Further back than this, a problem is probably finished. */
const RECENT_TURNS = 12;
const LONGEST_ANSWER = 12;
const TURNS_THAT_KEEP_AN_ANSWER = 3;

function lastAnswer(latestFirst: Turn[]): string | undefined {
  // An answer still stands after a "yes" or an "ok".
  const wording =
    latestFirst
      .filter(({ role }) => role === 'student')
      .slice(0, TURNS_THAT_KEEP_AN_ANSWER)
      .map((turn) => spokenClauses(turn).reduce((text, clause) => `${text} ${clause.wording}`, ''))
      .find((text) => /\d/.test(text)) ?? '';
  const stated = wording.slice(wording.lastIndexOf('=') + 1);
  const [number, ...others] = numbersIn(stated);
  if (number === undefined || others.length > 0 || number.length > LONGEST_ANSWER) return undefined;
  // A sign, a leading point or a variable would make the bare number a misquotation.
  return /[-−.]\d|\d[a-z]/.test(stated.replace(number, '0')) ? undefined : number;
}

/** The problem in hand: the latest that the tutor or the screen has put, or else the student. */
export function currentProblem(conversation: Turn[]): Problem {
  const start = conversation.findLastIndex(({ text }) => text.startsWith('[PROBLEM_CHANGE'));
  const latestFirst = conversation.slice(Math.max(start, 0)).slice(-RECENT_TURNS).reverse();
  const wordings = (['tutor', 'student'] as const)
    .flatMap((role) => latestFirst.filter((turn) => turn.role === role))
    .flatMap(({ text }) => clausesIn(text.split('\n')).reverse())
    .map(({ wording }) => wording);

  const expression = wordings.map(findExpression).find(Boolean);
  const topic = (expression ? [expression] : wordings)
    .map((wording) => TOPICS.find(({ cue }) => cue.test(wording)))
    .find(Boolean);
  return { expression, topic: topic ?? ANY_TOPIC, answer: lastAnswer(latestFirst) };
}
