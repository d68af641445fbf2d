import type { Lesson } from '../lesson';
import { findMatches, type Match, type Passage, type Token } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { isMaths, isOwnLife } from '../word-problems';
import { toWordSet, UNITS } from '../words/vocabulary';

export const SCHOOL_WORDS =
  toWordSet(`elementary elementry elem middle high primary secondary junior juniors infant infants academy school
  skool prep preparatory college grammar comprehensive charter montessori intermediate university magnet`);
const NOT_A_NAME =
  toWordSet(`${UNITS} new old big small little different normal regular real public private local whole entire main busy
  long short wide straight start started starting finish finished leave left hate love called
  named summer home sunday attend attended attends online boarding live lives moved pretty quite bit`);
export const ASKS_HOME = / (?:where do (?:you|u) live|(?:your|ur) address) /;
export const ASKS_SCHOOL = / (?:what|which) school | where do (?:you|u) go to school /;

export function findPattern(
  pattern: RegExp,
  kind: Offer['kind'],
  fits: (match: Match, passage: Passage) => boolean,
): Recogniser['find'] {
  return (passage) =>
    findMatches(passage, pattern).flatMap((match) =>
      fits(match, passage) ? { start: match.start, end: match.end, kind } : [],
    );
}

/** Tries `read` at each word that `wanted` accepts. A place whose words are all in a word problem is the problem's. */
export function findAtWords(
  passage: Passage,
  { storyWords }: Lesson,
  wanted: (key: string) => boolean,
  read: (passage: Passage, at: number) => Offer | undefined,
): Offer[] {
  const finds: Offer[] = [];
  for (let at = 0; at < passage.tokens.length; at++) {
    const token = passage.tokens[at]!;
    const found = token.class && wanted(token.key) && read(passage, at);
    if (!found) continue;
    const words =
      passage.text
        .slice(found.start, found.end)
        .toLowerCase()
        .match(/\p{L}+/gu) ?? [];
    const own = passage.byStudent && isOwnLife(token.sentence) && !isMaths(token.sentence);
    if (own || !words.every((word) => storyWords.has(word) || SCHOOL_WORDS.has(word))) finds.push(found);
  }
  return finds;
}

export function isNamePart(token: Token | undefined): token is Token {
  if (!token?.class || token.class === 'grammar') return token?.key === "'s";
  return token.capital || !NOT_A_NAME.has(token.key);
}

export function looksProper(token: Token): boolean {
  return (
    token.capital ||
    (token.class !== null && !['word', 'mostly-word', 'misspelt'].includes(token.class)) ||
    token.key === 'st'
  );
}

/** Where the name that ends before `at` starts. It equals `at` when there is none. */
export function nameStart({ tokens }: Passage, at: number): number {
  let first = at;
  while (at - first < 5) {
    const token = tokens[first - 1];
    const joins =
      /^(?:[a-z]|-|new|our|of)$/.test(token?.key ?? '') &&
      first < at &&
      /^\p{Lu}|^-/u.test(token?.text ?? '') &&
      token?.key !== 'i';
    if (!isNamePart(token) && !joins) break;
    // A capitalised name does not extend to a lower-case word before it: "visited Oak Road".
    if (tokens[first]?.capital && token?.class === 'word' && !/^\p{Lu}/u.test(token.text) && first < at) break;
    first--;
  }
  while (first < at && !tokens[first]?.class) first++;
  return first;
}
