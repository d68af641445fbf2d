import type { Passage, Token } from '../passage';
import { lexicon } from '../words/lexicon';
import { MONTHS, toWordSet } from '../words/vocabulary';

const MONTH_NAMES = toWordSet(MONTHS);
/** What a student puts around a short answer. */
const FRAME =
  toWordSet(`i think thing guess it its is was the a an answer maybe um uh oh ok okay so no yes yeah wait or and
  then in be would probably right`);
const ASKS_PERSON = / (?:who|whos|whose|whom|name|names|called|call|friend|teacher|partner) /;

/**
 * The words of a student's short answer that only look like a name for standing alone: a month, a word taken from the
 * question, or a spelling that no list of names has. `tutors` is the tutor's latest turn.
 */
export function answersIn(passage: Passage, tutors: Passage | undefined): Token[] {
  if (!passage.byStudent || passage.tokens.length > 12) return [];
  const words = passage.tokens.filter((token) => token.class && !FRAME.has(token.key));
  const question = tutors?.sentences.slice(-3) ?? [];
  if (question.some(({ keys }) => ASKS_PERSON.test(keys))) return [];
  if (words.every(({ key }) => MONTH_NAMES.has(key))) return words;
  if (words.length > 1) return [];
  const asks = question.some(({ keys }) => / (?:what|which|how many|how much) /.test(keys));
  return words.filter((token) =>
    token.class === 'unknown' || token.class === 'misspelt'
      ? asks && !token.capital && (!lexicon().isListedName(token.key) || lexicon().isSlip(token.key))
      : token.class !== 'name' && question.some(({ keys }) => keys.includes(` ${token.key} `)),
  );
}
