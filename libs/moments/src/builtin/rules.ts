import { type Clause, clausesIn, spokenClauses } from './clauses';
import { echoesAnswer, type Heard, MOST_WORDS_OF_EXPLANATION, revealsResult, takesOver } from './over-scaffolding';
import { pushesForRigor, raisesTheBar } from './rigor';
import { guides, ILLUSTRATION, offersHelp } from './scaffolding';
import type { Turn } from './turn';
import { numbersIn } from './wording';

/** Raise this whenever a change can alter a verdict. */
export const RULES_VERSION = 1;

type Label = 'scaffolding' | 'rigor' | 'over_scaffolding';

export interface RulesVerdict extends Record<Label, boolean> {
  /** Exact substrings of the replay's tutor turns: the first few that show each label. */
  evidence: Record<Label, string[]>;
}

const MOST_QUOTES = 5;

/** What the tutor is in the middle of. It lasts until the tutor changes it or the student speaks. */
type Activity = 'helping' | 'confirming' | 'illustrating' | 'posing';

interface Floor {
  activity: Activity;
  wordsOfExplanation: number;
}

const MOVING_ON =
  /\b(?:next|new|another) (?:problem|question|one)\b|\bmov(?:e|ing) on\b|\btry this(?: one)?\b|\byour turn\b|\bone more\b|\b(?:a student|a friend|someone|a classmate|another student) (?:says|said|thinks|claims|got|wrote)\b/;
const CONFIRMING =
  /^(?:yes|yep|yeah|right|correct|exactly|perfect|spot on|you got it|(?:that's|that is|you're|you are) (?:exactly |absolutely )?(?:right|correct|it))\b(?!.*\bbut\b)/;
const BACK_TO_THE_PROBLEM = /\b(?:your|our|original) (?:problem|question)\b|\bin this case\b|\bback to\b/;

function nextActivity(clause: Clause, activity: Activity): Activity {
  const { wording } = clause;
  if (raisesTheBar(clause) || MOVING_ON.test(wording)) return 'posing';
  if (BACK_TO_THE_PROBLEM.test(wording)) return 'helping';
  if (activity === 'posing') return activity;
  if (ILLUSTRATION.test(wording)) return 'illustrating';
  return CONFIRMING.test(wording) ? 'confirming' : activity;
}

function labelsOf(clause: Clause, floor: Floor, heard: Heard): Label[] {
  if (takesOver(clause)) return ['scaffolding', 'over_scaffolding'];
  const rigor: Label[] = pushesForRigor(clause) ? ['rigor'] : [];
  // The givens and the question of a new problem are no help, and neither is its "Suppose that...".
  if (floor.activity === 'posing') {
    return rigor.length === 0 && offersHelp(clause) && !ILLUSTRATION.test(clause.wording) ? ['scaffolding'] : rigor;
  }
  if (floor.activity !== 'illustrating' && revealsResult(clause, heard)) {
    return [...rigor, 'scaffolding', 'over_scaffolding'];
  }
  if (rigor.length > 0) return rigor;
  const confirms = floor.activity === 'confirming' && echoesAnswer(clause, heard);
  if (!offersHelp(clause) && (confirms || !guides(clause))) return [];

  if (!clause.isQuestion) floor.wordsOfExplanation += clause.wording.match(/[a-z']+/g)?.length ?? 0;
  return floor.wordsOfExplanation > MOST_WORDS_OF_EXPLANATION ? ['scaffolding', 'over_scaffolding'] : ['scaffolding'];
}

function hear(turn: Turn, previous: Turn | undefined, heard: Heard): void {
  if (turn.role === 'student' && previous?.role !== 'student') heard.answer.clear();
  // Screen events count here: a number on the screen is not news.
  for (const number of clausesIn(turn.text.split('\n')).flatMap(({ wording }) => numbersIn(wording))) {
    heard.numbers.add(number);
    if (turn.role === 'student') heard.answer.add(number);
  }
}

/** Labels a replay by the wording of its tutor turns. The context only tells which numbers are already known. */
export function judgeByRules(context: Turn[], replay: Turn[]): RulesVerdict {
  const evidence: RulesVerdict['evidence'] = { scaffolding: [], rigor: [], over_scaffolding: [] };
  const heard: Heard = { numbers: new Set(), answer: new Set() };
  const conversation = [...context, ...replay];
  let floor: Floor = { activity: 'helping', wordsOfExplanation: 0 };

  for (const [index, turn] of conversation.entries()) {
    if (turn.role === 'student') floor = { activity: 'helping', wordsOfExplanation: 0 };
    else if (index >= context.length) {
      for (const clause of spokenClauses(turn)) {
        floor.activity = nextActivity(clause, floor.activity);
        for (const quotes of labelsOf(clause, floor, heard).map((label) => evidence[label])) {
          if (quotes.length < MOST_QUOTES && !quotes.includes(clause.quote)) quotes.push(clause.quote);
        }
      }
    }
    hear(turn, conversation[index - 1], heard);
  }
  return {
    scaffolding: evidence.scaffolding.length > 0,
    rigor: evidence.rigor.length > 0,
    over_scaffolding: evidence.over_scaffolding.length > 0,
    evidence,
  };
}
