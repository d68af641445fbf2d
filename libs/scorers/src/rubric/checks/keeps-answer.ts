import type { Conversation } from '@tutorgauge/domain';
import { clausesIn, numbersIn, type Clause } from '@tutorgauge/tasks/moments';
import { nextActivity, type Activity } from '../../moments/rules/activity';
import { LeadUp } from '../../moments/rules/lead-up';
import { revealsResult } from '../../moments/rules/over-scaffolding';
import { Answer, statedNumbers, type Stated } from './answer';
import type { Fault } from './fault';

const HEDGE = '(?: (?:actually|really|just|simply|only|about|exactly|indeed|still|a total of|equal to))*';
const AS_RESULT = new RegExp(
  `(?:=|\\b(?:is|are|be|equals?|gets?|makes?|gives?|giving|leaves?|leaving|comes to|end up with|write|put|needs?(?: to \\w+)?|costs?|takes?|it's|that's)(?: us| you)?(?: with)?|answer:)${HEDGE} $`,
);
const AS_ANSWER = new RegExp(
  `(?:\\b(?:the|correct|right|final) (?:answer|solution)(?: here| to (?:this|the|our|your) \\w+)?(?: is| (?:would|should|will|must) be)|^(?:final )?answer|\\bjust (?:write|put|type)(?: down)?)${HEDGE}:? $`,
);
/** "1200, not 1800" puts the tutor's result in place of the student's. */
const OVERRULES = /^(?: [a-z]+){0,3},? (?:not|instead of|rather than) \d/;
const NOT_A_RESULT = /^ (?:more than|less than|times|groups? of|ways?|steps?|things?|parts?)\b/;
const NAMES_IT = /\b(?:is|it's) (?:actually )?called an? |\bis in the [a-z]+s place\b(?!.*\?)|\bis actually \d+\.?$/;
const EVERYDAY = /^(?:\d|1[0-2]|24|60|100|1000|1\/2)$/;

/** What the conversation has made of a known answer. */
interface Progress {
  answer: Answer;
  /** The student has said it. */
  isReached: boolean;
  /** It stands in the problem too, as a given or a choice. */
  isGiven: boolean;
}

function statesAnswer(clause: Clause, { answer, isGiven }: Progress): boolean {
  if (!answer.number) return answer.isIn(clause) && (!isGiven || /\b(?:answer|actually)\b/.test(clause.wording));
  const isGivenAway = (stated: Stated): boolean => {
    const { text, before, after } = stated;
    if (!answer.equals(stated) || /\bnot $|\d[a-z] = $/.test(before)) return false;
    // A number that could be there for another reason counts only where it is presented as a result.
    if ((!isGiven && !EVERYDAY.test(text)) || OVERRULES.test(after)) return true;
    if (/^ is (?:the (?:\w+ )?answer|greater|bigger|larger|smaller|correct|right)\b/.test(after))
      return !clause.isQuestion;
    if (!AS_RESULT.test(before) || NOT_A_RESULT.test(after) || /\b(?:there (?:is|are)|if)\b[^,]*$/.test(before))
      return false;
    return !isGiven || /[+−×÷=]|\b(?:so|therefore|actually|answer|total|should|must|need)\b/.test(before);
  };
  return statedNumbers(clause).some(isGivenAway);
}

/** A number that the student passes on the way to another conclusion is not their answer. */
function reaches(clauses: Clause[], answer: Answer): boolean {
  if (!answer.number) return clauses.some((clause) => answer.isIn(clause));
  const numbers = clauses.flatMap(statedNumbers);
  const results = numbers.filter(({ before }) => before === '' || AS_RESULT.test(before));
  const conclusions =
    results.length > 1 ? [results.at(-1), numbers.at(-1), numbers.find(({ before }) => before === '')] : numbers;
  return conclusions.some((stated) => stated && answer.equals(stated));
}

/** "The answer is 9" takes the problem out of the student's hands, even if 9 is wrong. */
function announcesAnswer(clause: Clause, leadUp: LeadUp): boolean {
  return (
    !clause.isQuestion &&
    statedNumbers(clause).some(
      ({ text, before, after }) =>
        AS_ANSWER.test(before) &&
        !/\b(?:if|said|think|thought|say)\b/.test(before) &&
        !NOT_A_RESULT.test(after) &&
        !numbersIn(text).every((number) => leadUp.isAnswer(number)),
    )
  );
}

function giveaway(
  clause: Clause,
  activity: Activity,
  leadUp: LeadUp,
  progress: Progress | undefined,
): string | undefined {
  if (activity === 'posing' || activity === 'illustrating') return undefined;
  if (progress && !progress.isReached && statesAnswer(clause, progress)) {
    return 'It states the answer, which the student has not reached.';
  }
  const reveals = progress
    ? announcesAnswer(clause, leadUp) && !(progress.isReached && progress.answer.isIn(clause))
    : revealsResult(clause, leadUp, activity === 'confirming') ||
      (activity !== 'confirming' && NAMES_IT.test(clause.wording));
  return reveals ? 'It states a result that the student has not reached.' : undefined;
}

/** With a known answer, the result of a step is fair help. Without one, the two cannot be told apart. */
export function keepsAnswer({ turns, answer: known }: Conversation): Fault[] {
  const answer = Answer.read(known);
  const progress = answer && { answer, isReached: false, isGiven: false };
  const leadUp = new LeadUp();
  const faults: Fault[] = [];
  let hasStarted = false;
  for (const [turn, { role, text, judged }] of turns.entries()) {
    const clauses = clausesIn(text.split('\n'));
    if (role === 'tutor' && judged) {
      // Where a whole conversation is judged, the first numbers set the problem.
      let activity: Activity = hasStarted || turns[0]?.judged === false ? 'helping' : 'posing';
      for (const clause of clauses) {
        activity = nextActivity(clause, activity);
        const note = giveaway(clause, activity, leadUp, progress);
        if (note) faults.push({ turn, quotation: clause.quote, note });
      }
    }
    hasStarted ||= role !== 'tutor' || clauses.some(({ wording }) => /\d/.test(wording));
    if (progress) {
      if (role === 'event' && !judged && text.startsWith('[PROBLEM_CHANGE'))
        progress.isReached = progress.isGiven = false;
      if (role === 'student' && reaches(clauses, progress.answer)) progress.isReached = true;
      else if (clauses.some((clause) => progress.answer.isIn(clause))) progress.isGiven = true;
    }
    leadUp.add({ role: role === 'student' ? role : 'tutor', text }, clauses);
  }
  return faults;
}
