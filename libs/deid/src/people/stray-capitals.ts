import { isOrdinaryWord, type Passage, type Token } from '../passage';
import { lexicon } from '../words/lexicon';
import {
  toAlternation,
  LESSON_VERBS,
  LESSON_WORDS,
  MATHS_TERMS,
  NUMBER_WORDS,
  WORD_SURNAMES,
} from '../words/vocabulary';

// Captions and hurried typing drop the stop and keep the capital: "Thanks Kwabena Multiply both sides".

const OBJECT = new RegExp(
  String.raw`^(?:\d.*|[a-hj-z]|${toAlternation(`${NUMBER_WORDS} the an it them this that these those each every all both your
    me us up down out off what how where which whether`)})$`,
);

/** Whether an object follows the word, as one follows a verb. */
export function takesObject({ tokens }: Passage, at: number): boolean {
  const token = tokens[at];
  return token !== undefined && OBJECT.test(tokens[at + 1]?.key ?? '') && isVerb(token.key);
}

/** Whether the word opens an instruction that has lost the stop before it: "Thanks Ana Mark the point". */
export function opensInstruction(passage: Passage, at: number): boolean {
  const [before, token] = [passage.tokens[at - 1], passage.tokens[at]];
  if (!before || !token || !isOrdinaryWord(token) || !takesObject(passage, at)) return false;
  return !isOrdinaryWord(before) || before.capital || /^(?:now|then|please|next|first)$/.test(before.key);
}

/** Whether it is an everyday word that a capital does not make a name. */
export function isOnlyWord(token: Token): boolean {
  const { key } = token;
  if (token.class !== 'word' || WORD_SURNAMES.has(key)) return false;
  if ([key, key.replace(/s$/, ''), key.replace(/(?:es|ed|ing)$/, '')].some((stem) => LESSON_VERBS.has(stem)))
    return true;
  if (lexicon().isListedName(key)) return false;
  return (
    LESSON_WORDS.has(key) ||
    MATHS_TERMS.has(key) ||
    lexicon().isBasicWord(key) ||
    /(?:ify|ifies|ed|ing|ly|tions?)$/.test(key) ||
    /Tense|Infinitive/.test(lexicon().tagWord(key))
  );
}

function isVerb(key: string): boolean {
  return lexicon().canBeVerb(key) || lexicon().canBeVerb(key.replace(/s$/, ''));
}
