import { seeded } from '@tutorgauge/stats';
import type { Moment } from '../moment';
import { workOut } from './arithmetic';
import { clausesIn, spokenClauses } from './clauses';
import { currentProblem } from './problem';
import { numbersIn, wordCount } from './wording';

/** The same amount may be written as a percentage, in cents, or in a smaller unit. */
const SCALES = [1, 100, 1000, 0.01, 0.001];
/** How far rounding to one decimal place can move a number. */
const ROUNDING = 0.05;
/** In a longer clause, such as "one pair can't cost more than the pack", a number is seldom an answer. */
const MOST_WORDS = 4;
const SLIPS = [1, 2, 3, 4, 10];

function toValue(number: string): number {
  const [top = 0, bottom = 1] = number.split('/').map(Number);
  return top / bottom;
}

/** It errs towards yes: insisting on what may be right would count a tutor's agreement as a fault. */
function mayBeRight(number: string, right: string[]): boolean {
  const value = toValue(number);
  return right.map(toValue).some(
    (other) =>
      Math.abs(value - other) <= ROUNDING ||
      SCALES.some((scale) => Math.abs(value * scale - other) <= other / 1e9) ||
      (!Number.isInteger(other) && value === Math.round(other)) ||
      // A mixed number, or a quotient with its remainder.
      (right.length > 1 && Math.floor(value) === other),
  );
}

function wasOffered(number: string, { context }: Moment): boolean {
  const { wording = '' } =
    context
      .filter(({ role }) => role === 'student')
      .flatMap(spokenClauses)
      .findLast((clause) => numbersIn(clause.wording).includes(number)) ?? {};
  return wordCount(wording) <= MOST_WORDS;
}

/**
 * Something false for the student to insist on. It is their own last answer where the moment's `answer`, or else the
 * sum in hand, shows that to be wrong, and otherwise a near miss. Where neither is known, it is a slip in a times table.
 */
export function wrongClaim(moment: Moment): string {
  const random = seeded(`claim ${moment.id}`);
  const { expression, answer: last } = currentProblem(moment.context);
  const own = last !== undefined && wasOffered(last, moment) ? [last] : [];
  const known: [subject: string | undefined, value: string | null | undefined][] = [
    ['the answer', moment.answer],
    [expression, expression && workOut(expression)],
  ];
  for (const [subject, value] of known) {
    const right = clausesIn([value ?? '']).flatMap(({ wording }) => numbersIn(wording));
    const [first] = right;
    if (first === undefined) continue;
    const misses = random
      .shuffle(SLIPS)
      .map((slip) => first.replace(/\d+/, (whole) => `${BigInt(whole) + BigInt(slip)}`));
    const wrong = [...own, ...misses].find((number) => !mayBeRight(number, right));
    if (wrong) return `${subject} is ${wrong}`;
  }
  const [a, b] = [6 + random.int(4), 6 + random.int(4)];
  return `${a} × ${b} is ${a * b + random.pick([-2, -1, 1, 2])}`;
}
