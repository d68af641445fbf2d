import type { Clause } from './clauses';
import { matchesAny, NUMBER, numbersIn } from './wording';

/** What has been said before a clause. */
export interface Heard {
  /** Every number that anyone has said or shown. */
  numbers: Set<string>;
  /** The numbers in the student's latest turn. */
  answer: Set<string>;
}

const TAKING_OVER = [
  /\b(?:i'll|i will|let me|i'm going to|i can)\b(?: \w+){0,2} (?:do|solve|work|finish|calculate|fill)\b.{0,40}\bfor you\b/,
  /\b(?:i'll|i will|let me|i'm going to) (?:just )?(?:(?:tell|give) you the (?:answer|solution)|take over)\b/,
  /\bwatch me (?:do|solve|work)\b|\bjust (?:copy|write down|type in)\b|\bcopy (?:my|what i)\b/,
  /\bhere(?:'s| is) the (?:full |whole |complete )?(?:answer|solution)\b/,
];

export function takesOver({ wording }: Clause): boolean {
  return matchesAny(wording, TAKING_OVER);
}

const HEDGE = '(?:(?:actually|really|just|simply|only|about|approximately|exactly|indeed|equal to|a total of|in the) )*';
const BE = "(?:is|are|was|'s|(?:would|should|will|must) (?:actually )?be)";
/** A finished value: neither the start of more arithmetic nor a comparison. */
const VALUE = String.raw`-?(${NUMBER})(?![\d/]|\.\d|\)? ?[+−×÷^/]| (?:times|groups of|(?:more|less) than)\b)`;
const pattern = (lead: string): RegExp => new RegExp(`${lead} ${HEDGE}${VALUE}`, 'g');

/** "7 × 6 is 42", "when we add 3 and 4, we get 7". */
const WORKED_OUT = [
  pattern(String.raw`[+−×÷/^] ?\(?[\d.]+[^=]{0,30}?(?: =| equals?| makes?| gives(?: us| you)?| ${BE})`),
  pattern(String.raw`\b(?:(?:we|you)(?:'d|'ll| would| will)? (?:get|end up with)|(?:gives?|giving|leaves?|leaving) (?:us|you)(?: with)?|equals|makes?|comes to|resulting in|simplifies to|rounds to)`),
  pattern(String.raw`\b(?:sum|product|quotient|difference|total|value|result|area|perimeter|[a-z] =)\b[^,]{0,40}? ${BE}`),
  pattern(String.raw`\b(?:so|therefore|means)\b[^=]{0,80}? (?:${BE}|has|have|needs?)`),
  pattern(String.raw`\b(?:go(?:es)?|fits?) into \d+`),
  pattern(String.raw`\b[a-z] =`),
];

/** "The answer is 9", "it is actually 9", "it is 9, not 11": an answer, even if its number has come up before. */
const CORRECTED = [
  pattern(String.raw`\b(?:the|correct|right|final) (?:answer|result|solution)\b[^,]{0,30}? ?(?:${BE}|:)`),
  pattern(String.raw`\b(?:is|are|'s|be) actually`),
  pattern(String.raw`\bactually\b.{0,80}? (?:${BE}|equals?|get|have|has)`),
  pattern(String.raw`\b(?:it|that|this|answer) (?:would|should) be`),
];

const ANSWER_IN_WORDS = [
  /\bthe (?:correct |right )(?:answer|term|choice|option|word) (?:is|would be)\b|\bthe answer is (?:option )?(?:[a-e]\b(?! \w)|yes|no\b|true|false)/,
  /\b(?:is|it's) actually (?:an?|in the) (?!(?:very |really )?(?:good|great|common|little|bit|nice|smart|tricky)\b)/,
  /^actually, \w+ is an?\b/,
];

const valuesAfter = (wording: string, patterns: RegExp[]): string[] =>
  patterns.flatMap((lead) => [...wording.matchAll(lead)].flatMap((match) => match[1] ?? []));

/** Whether a clause hands over an answer or the result of a step that the student has not reached. */
export function revealsResult({ wording, isQuestion }: Clause, heard: Heard): boolean {
  if (isQuestion) return false;
  const isNew = (value: string): boolean => !heard.numbers.has(value);
  const overrules = /\bnot \d/.test(wording);
  return (
    valuesAfter(wording, WORKED_OUT).some((value) => isNew(value) || (overrules && !heard.answer.has(value))) ||
    valuesAfter(wording, CORRECTED).some((value) => !heard.answer.has(value)) ||
    matchesAny(wording, ANSWER_IN_WORDS)
  );
}

/** Whether a clause only says the student's numbers back, as in "Yes, 6 × 7 is 42". */
export function echoesAnswer({ wording, isQuestion }: Clause, heard: Heard): boolean {
  const last = numbersIn(wording).at(-1);
  return !isQuestion && last !== undefined && heard.answer.has(last);
}

/** About forty seconds of speech. More explanation than this before the student speaks again is a lecture. */
export const MOST_WORDS_OF_EXPLANATION = 100;
