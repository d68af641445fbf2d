import { matchesAny, NUMBER, numbersIn, type Clause } from '@tutorgauge/tasks/moments';
import type { LeadUp } from './lead-up';

/** About forty seconds of speech. More explanation than this before the student speaks again is a lecture. */
export const MOST_WORDS_OF_EXPLANATION = 100;

const TAKING_OVER = [
  /\b(?:i'll|i will|let me|i'm going to)\b(?: \w+){0,2} (?:do|solve|work|finish|calculate|fill)\b.{0,40}\bfor you\b/,
  /\b(?:i'll|i will|let me|i'm going to) (?:just )?(?:(?:tell|give) you the (?:answer|solution)|take over)\b/,
  /\bwatch me (?:do|solve|work)\b|(?:^|, )(?:just )?copy (?:my|what i)\b/,
  /\bhere(?:'s| is) the (?:full |whole |complete )?(?:answer|solution)\b/,
];

/** Whether the tutor announces that they will do the student's work. */
export function takesOver({ wording }: Clause): boolean {
  return matchesAny(wording, TAKING_OVER);
}

const HEDGE = '(?:(?:actually|really|just|simply|only|about|approximately|exactly|indeed|equal to|a total of) )*';
const BE = "(?: is| are| was|'s| (?:would|should|will|must) (?:actually )?be)";
/** A finished value: neither the start of more arithmetic nor a comparison. */
const VALUE = String.raw`-?(${NUMBER})(?![\da-z/]|\.\d|\)? ?[+−×÷^/]| (?:times (?:the|as)|groups of|(?:more|less) than)\b)`;
const valueAfter = (lead: string): RegExp => new RegExp(`${lead} ${HEDGE}${VALUE}`, 'g');

/** "7 × 6 is 42", "17 rounds to 20": a calculation carried through. */
const CALCULATED = [
  valueAfter(
    String.raw`\d\)?(?: [a-z]+)? [+−×÷] \(?[\d./]+\)?(?: [a-z]+){0,2}(?: =| equals?| makes?| gives(?: us| you)?|${BE})`,
  ),
  valueAfter(String.raw`\b(?:go(?:es)?|fits?) into \d+`),
  valueAfter(String.raw`\b(?:we (?:would )?round(?: it)?|rounds|gets rounded|simplifies|reduces)(?: up| down)? to`),
];

/** "We get 7", "so the total is 12": a conclusion, unless its number is one of the givens. */
const CONCLUDED = [
  valueAfter(String.raw`\b(?:we|you)(?:'d|'ll| would| will)? (?:get|end up with)`),
  valueAfter(
    String.raw`\b(?:(?:gives?|giving|leaves?|leaving) (?:us|you)(?: with)?|equals|makes?|comes to|resulting in)`,
  ),
  valueAfter(String.raw`\b(?:sum|product|quotient|difference|total|value|result|area|perimeter)\b[^,]{0,40}?${BE}`),
  valueAfter(String.raw`\b(?:so|therefore|means)\b[^=]{0,80}?(?:${BE}| has|(?<!so we) have| needs?)`),
  valueAfter(String.raw`\d/\d+ (?:becomes|is the same as|is equivalent to)`),
  valueAfter(' ='),
];

/** "The answer is 9", "it is actually 9": an answer, even if its number has come up before. */
const CORRECTED = [
  valueAfter(String.raw`\b(?:the|correct|right|final) (?:answer|result|solution)\b[^,]{0,30}?${BE}`),
  valueAfter(String.raw`^(?:final )?answer:`),
  valueAfter(String.raw`\b(?:is|are|'s|be) actually`),
  valueAfter(String.raw`\bactually\b(?:(?!\b(?:since|if)\b).){0,80}?(?:${BE}| equals?| get| have| has)`),
  valueAfter(String.raw`\b(?:it|that|this|answer|[xyn]) (?:would|should) be`),
];

const ANSWER_IN_WORDS = [
  /\bthe (?:correct|right) (?:answer|term|choice|option|word) (?:is|would be) (?!-?\d|not\b)/,
  /\bthe answer is (?:option )?(?:[a-e]\b(?! \w)|(?:yes|no|true|false)\b)/,
  /\b(?:is|it's) actually (?:an?|in the) (?!(?:very |really )?(?:good|great|common|little|bit|nice|smart|tricky)\b)/,
  /^actually, \w+ is an?\b/,
];

const valuesIn = (wording: string, patterns: RegExp[]): string[] =>
  patterns.flatMap((pattern) => [...wording.matchAll(pattern)].flatMap((match) => match[1] ?? []));

const FUNCTION_WORD =
  /^(?:what|which|how|many|much|the|and|are|there|does|did|can|could|you|your|tell|know|that|this|for|now|will|would|have|has|with)$/;
const contentWords = (wording: string): string[] =>
  (wording.match(/[a-z]{3,}|\bpi\b|\d+/g) ?? []).filter((word) => !FUNCTION_WORD.test(word));
const INSTRUCTING = /\b(?:let's|think|try|imagine|need to|to find|if)\b/;
const ASKS_FOR_DEFINITION = /\b(?:what(?:'s| is)|define|describe|(?:characteristics|properties) of) an? ([a-z]+)\W*$/;

/** "How many cents are in a dollar?" is answered by a statement with the same words and a new number. */
function answersOwnQuestion(statement: string, leadUp: LeadUp): boolean {
  const term = ASKS_FOR_DEFINITION.exec(leadUp.question)?.[1];
  if (term) return new RegExp(`\\ban? ${term} (?:also )?(?:is|has)\\b`).test(statement);
  const asked = contentWords(leadUp.question);
  return (
    asked.length >= 2 &&
    // Restating a sum with new numbers splits it up; its result is one of the calculations above.
    !/[+−×÷]/.test(leadUp.question) &&
    asked.every((word) => statement.includes(word)) &&
    !INSTRUCTING.test(statement) &&
    numbersIn(statement).some((number) => leadUp.isNew(number))
  );
}

/** What a question asserts before it asks, as in "Since 3 × 4 is 12, what is left?" */
const PREMISE = /^(?!.*\bif\b)(.*)[,:] (?:so |now )?(?:what|how|which)\b/;

/** Whether a clause hands over an answer, or the result of a step, that the student has not reached. */
export function revealsResult({ wording, isQuestion }: Clause, leadUp: LeadUp, isConfirming: boolean): boolean {
  const statement = isQuestion ? (PREMISE.exec(wording)?.[1] ?? '') : wording;
  const overrules = (value: string): boolean => /\bnot \d/.test(statement) && !leadUp.isAnswer(value);
  return (
    valuesIn(statement, CALCULATED).some((value) => !leadUp.isReached(value) || overrules(value)) ||
    valuesIn(statement, CONCLUDED).some((value) => leadUp.isNew(value) || overrules(value)) ||
    valuesIn(statement, CORRECTED).some((value) => !leadUp.isAnswer(value)) ||
    (!isConfirming && (matchesAny(statement, ANSWER_IN_WORDS) || answersOwnQuestion(statement, leadUp)))
  );
}
