import type { Passage } from '../passage';
import { isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';
import { toAlternation, BARE_NAMES, DETERMINERS, LESSON_WORDS, NUMBER_WORDS } from '../words/vocabulary';
import type { Cue } from './place';

const LEADS_THING = new RegExp(
  `^(?:\\d.*|${toAlternation(`${NUMBER_WORDS} of in many much more few some last next this all`)})$`,
);

/** Outside the maths, a word that is in no dictionary, or a rare one that no article or adjective leads, is a name. */
export function standsAlone(passage: Passage, at: number): boolean {
  const token = passage.tokens[at];
  if (token?.class === 'unknown')
    return (
      (token.key.length > 3 && !lexicon().isSlip(token.key)) ||
      (token.key.length === 3 && lexicon().guessGender(token.key) !== 'unknown' && isBare(passage, at))
    );
  return token?.class === 'mostly-name' && !lexicon().isBasicWord(token.key) && isBare(passage, at);
}

/** A name that is also a word, before a verb in the past or at the end of a tutor's remark: "no rush jade". */
export function standsAsPerson(passage: Passage, at: number): boolean {
  const { tokens, byStudent } = passage;
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (!token || !(token.class === 'mostly-name' || token.class === 'public-or-name' || BARE_NAMES.has(token.key)))
    return false;
  if (next?.class) return isBare(passage, at) && /Past/.test(lexicon().tagWord(next.key));
  // "Dakota's medical bill"
  const owned = [at - 1, at - 2].some((i) => tokens[i]?.key === "'s" && tokens[i - 1]?.class !== 'grammar');
  const invited = /^(?:go|try|look|guess|think|shot)$/.test(tokens[at - 1]?.key ?? '');
  const led =
    !invited &&
    tokens
      .slice(Math.max(0, at - 3), at)
      .some(({ key }) => (DETERMINERS.has(key) && key !== 'no') || /^(?:\d|(?:in|of|is|be|or)$)/.test(key));
  return (
    !byStudent &&
    !led &&
    !owned &&
    token.class !== 'public-or-name' &&
    (!lexicon().isBasicWord(token.key) || /Person/.test(lexicon().tagWord(token.key)))
  );
}

/** Whether the word has no article, quantity or adjective before it. A common noun usually has one. */
export function isBare({ tokens }: Passage, at: number): boolean {
  const [earlier, before] = [tokens[at - 2], tokens[at - 1]];
  if (!before) return true;
  if (LEADS_THING.test(before.key)) return false;
  if (before.class === 'grammar' || !before.class) return true;
  return (
    !/^(?:an?|the|\d.*)$/.test(earlier?.key ?? '') &&
    !/^(?:Adjective|Noun|Singular)$/.test(lexicon().tagWord(before.key))
  );
}

/**
 * Whether a word that is known to be someone's name stands as only a name would: spoken to, alone, or bare where a thing
 * would have an article. `telling` is false when the name may belong to nobody in this conversation.
 */
export function standsAsName(passage: Passage, at: number, cue: Cue, telling: boolean): boolean {
  const token = passage.tokens[at];
  if (!token || cue.strength < 0 || token.class === 'public') return false;
  const next = passage.tokens[at + 1];
  const tag = lexicon().tagWord(token.key);
  const thing = !/Adjective|Adverb|Tense|Gerund|Participle/.test(tag) && !LESSON_WORDS.has(token.key);
  if (cue.present && (cue.strength > 0 ? thing : !next?.class)) return true;
  if (!telling || cue.verb || !isBare(passage, at)) return false;
  if (/^ \S+ (?:[.!?] )?$/.test(token.sentence.keys)) return !LESSON_WORDS.has(token.key);
  if (token.sentence.story || isMaths(token.sentence)) return thing && next?.key === "'s";
  if (!thing) return false;
  return lexicon().isBasicWord(token.key)
    ? cue.strength > 1 || next?.key === "'s"
    : cue.strength > 0 || !next?.class || next.class === 'grammar';
}
