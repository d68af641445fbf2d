import type { Passage } from './passage';
import { LANGUAGES, toAlternation } from './words/vocabulary';

const LANGUAGE_TALK = new RegExp(
  String.raw` (?:(?:in|into) ${toAlternation(LANGUAGES)}|how (?:do|would|can) (?:i|you|we) say (?![^ ]*\d|(?:that|this|it|the|your|my) )|word for|translat\w+|conjugat(?:e|ion)s? (?!of )|masculine|feminine) `,
);
const CODE =
  /`|\b(?:python|javascript|java|sudo|import|def|elif|for loop|while loop)\b|\b[a-z]{2,}\.[a-z_]+\(|\bprint\(/i;
/** One turn in this many must show it, so that a word of Spanish in a long maths lesson does not count. */
const TURNS_TO_A_SIGN = 8;

/** Whether the lesson is in or about another language, or a programming language. Many words of those are also names. */
export function isInOtherLanguage(passages: Passage[]): boolean {
  const turns = passages.filter(({ field }) => field === 'text');
  const signs = turns.filter(
    ({ foreign, text, sentences }) =>
      foreign || CODE.test(text) || sentences.some(({ keys }) => LANGUAGE_TALK.test(keys)),
  );
  return signs.length > 0 && signs.length * TURNS_TO_A_SIGN >= turns.length;
}
