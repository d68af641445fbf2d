import { matchesAny, numbersIn, wordCount, type Clause } from '@tutorgauge/tasks/moments';
import type { LeadUp } from './lead-up';

const SUBJECT_MATTER =
  /\d|[=+×÷]|\b(?:add(?:ed|ing|ition)?|subtract\w*|multipl\w+|divi[ds]\w+|plus|minus|sum|product|quotient|remainder|difference|total|equals?|equivalent|equation|expression|formula|operation|variable|exponent|factor|prime|number|digit|place value|ones|tens|hundred(?:th)?|thousand(?:th)?|tenth|column|decimal|fraction|numerator|denominator|half|piece|group|percent\w*|ratio|average|round(?:ed|ing)?|estimate|count(?:ing)?|carry|borrow\w*|regroup\w*|area|perimeter|volume|length|width|height|side|angle|shape|square|rectangle|triangle|circle|quadrilateral|\w+gon|parallel\w*|symmetry|graph|axis|coordinate|slope|pattern|unit|conver[ts]\w*|measure\w*|bigger|smaller|greater|larger|how (?:many|much|far|long|tall))s?\b/;

const HINTING = [
  /\b(?:a|another|little|small|quick) (?:hint|clue|tip|reminder)\b|^(?:hint|clue|tip)\b/,
  /\b(?:remember|recall|keep in mind|don't forget|not forget|notice (?:that|how))\b(?! to (?:log|bring|stay|ask|click))/,
  /\b(?:the|this) (?:question|problem) (?:is (?:only )?asking|asks|says|wants|tells)\b|\bwe(?:'re| are) (?:asked|looking for|trying to)\b/,
];

const CHUNKING = [
  /\bstep.by.step\b|\b(?:step|piece|part|thing) at a time\b|^step \d|\bbreak (?:\w+ ){0,3}(?:down|up|apart|into)\b/,
  /\b(?:start|begin) (?:with|by|at|from|small)\b|\bfocus on (?:just|the)\b|\b(?:simpler|easier|smaller) (?:one|problem|question|example|version|numbers)\b/,
];

/** Opens an illustration, whose numbers are not those of the student's problem. */
export const ILLUSTRATION =
  /\bfor (?:example|instance)\b|\b(?:an|another|similar|this) example\b|\b(?:imagine|pretend|suppose|let's say)\b|\bthink of (?:it|this|that)\b|\bwhat if (?:you|we) (?:had|have)\b|(?:^|[,:] )picture\b/;

const REPRESENTING = [
  ILLUSTRATION,
  /\b(?:draw|sketch|number line|array|diagram|bar model|area model|fingers|counters|blocks|calculator|chart)\b/,
  /\bin other words\b|\brephrase\b|\bwhat i mean\b|\b(?:here's|here is|let's|at it|about it)\b.{0,20}\b(?:another|different) (?:way|strategy|approach)\b/,
];

const SOLVING_TOGETHER = [
  /\b(?:let's|we can|we'll|can we)\b.{0,50}\btogether\b/,
  /\blet's (?:\w+ ){0,2}(?:review|revisit|recheck|check|double.check|look|closer look|think|work|talk|walk|go (?:back|over|through)|figure|reread)\b/,
  /\b(?:let me|i'll|i will) (?:help|show|explain|walk)\b/,
];

const OFFERS = [...HINTING, ...CHUNKING, ...REPRESENTING, ...SOLVING_TOGETHER];
const ONLY_IF_NEEDED = /\bif you (?:need|want|get stuck|'d like)\b|\b(?:no|without(?: a| any)?) (?:hint|calculator)/;

/** Whether a clause names the help that it gives: a hint, a step, a picture, an example or joint work. */
export function offersHelp({ wording }: Clause): boolean {
  return matchesAny(wording, OFFERS) && !ONLY_IF_NEEDED.test(wording);
}

const NOT_TEACHING = [
  // Reporting or praising what the student did.
  /^(?:(?:so|and|ok|okay|yes),? )?(?:you|you've) (?:just |correctly |already )?(?:said|wrote|got|answered|chose|picked|told|found|gave|solved|did|used|explained)\b/,
  /\b(?:great|good|nice|excellent|awesome) (?:job|work|thinking|effort)\b|\bwell done\b|\bi (?:love|like) (?:how|that|the)\b|\bthanks?\b/,
  /\b(?:is|are|'re|'s) (?:exactly |absolutely )?(?:correct|right|close)\b(?! angle)/,
  // Running the session.
  /\b(?:\d+|one) (?:more )?points?\b|\b(?:minutes? left|see you|next time|today|your (?:day|weekend)|hear me|my screen|log (?:in|out)|click|final answer\?)/,
];
const TURNS_TO_HELP = /\b(?:but|however|because|instead)\b/;

const LEADING =
  /\bwhat (?:do|should|could|would|can) (?:we|you) (?:do|need|try|notice)\b|\b(?:next step|comes next)\b|\bwhat (?:do we know|is the (?:question|problem) asking)\b/;
const FEWEST_WORDS_THAT_EXPLAIN = 4;

/** Whether a clause works on the mathematics: an explanation, a supplied step or a leading question. */
export function guides({ wording, isQuestion }: Clause): boolean {
  if (matchesAny(wording, NOT_TEACHING) && !TURNS_TO_HELP.test(wording)) return false;
  if (isQuestion) return SUBJECT_MATTER.test(wording) || LEADING.test(wording);
  return SUBJECT_MATTER.test(wording) && wording.split(' ').length >= FEWEST_WORDS_THAT_EXPLAIN;
}

const MOST_WORDS_THAT_RESTATE = 8;

/** Whether a clause that follows a "yes" only says the student's answer back, as in "6 × 7 is 42". */
export function restates({ wording, isQuestion }: Clause, leadUp: LeadUp): boolean {
  if (isQuestion) return false;
  const last = numbersIn(wording).at(-1);
  return last === undefined ? wordCount(wording) <= MOST_WORDS_THAT_RESTATE : leadUp.isAnswer(last);
}
