import { lexicon } from '../words/lexicon';
import { toPhoneticKey } from '../words/spelling';
import { DETERMINERS } from '../words/vocabulary';
import {
  AFTER_FIGURE,
  AFTER_ITS,
  AFTER_OWN_AUXILIARY,
  AFTER_TIME_WORD,
  AFTER_VERB_PLACE,
  BEFORE_DEFINITION,
  BEFORE_HUMAN_VERB,
  BEFORE_MATHS_NOUN,
  BEFORE_NO_NOUN,
  BEFORE_THING,
  BEFORE_VERB,
  LANDMARKS,
  MONTH_NAMES,
  VERB_SOUNDS,
} from './surroundings';
import type { Cue, WordContext } from './place';

/** Where a name hardly stands: after an article, in a date, in a term of maths. */
export function ruledOut({ passage, at, token, before, after, next, isWord }: WordContext): Cue | undefined {
  if (/^(?:diagram|theorem|series)s?$/.test(next)) return { strength: -4 };
  // "its bao" is "it's Bao".
  const itIs =
    before.endsWith(' its ') &&
    (token.class === 'name' || token.capital || / (?:spel\w+|name) /.test(before) || AFTER_ITS.test(before)) &&
    token.class !== 'word' &&
    token.class !== 'mostly-word' &&
    (token.capital || lexicon().isListedName(token.key) || /^(?:not|here) /.test(after)) &&
    BEFORE_NO_NOUN.test(after);
  if (DETERMINERS.has(passage.tokens[at - 1]?.key ?? '') && !before.endsWith(' no ') && !itIs) return { strength: -2 };
  if (!token.capital && AFTER_OWN_AUXILIARY.test(before)) return { strength: -2 };
  // "that maks sense"
  if (
    token.class === 'unknown' &&
    !token.capital &&
    token.key.endsWith('s') &&
    / (?:that|it|this|which) $/.test(before) &&
    !/ (?:is|was|'s) \w+ $/.test(before) &&
    !BEFORE_VERB.test(after) &&
    !BEFORE_HUMAN_VERB.test(after)
  )
    return { strength: -2 };
  if (isWord && !token.capital && BEFORE_DEFINITION.test(after)) return { strength: -2 };
  // "cary the 1"
  if (
    !isWord &&
    !token.capital &&
    VERB_SOUNDS.has(toPhoneticKey(token.key)) &&
    AFTER_VERB_PLACE.test(before) &&
    BEFORE_THING.test(after)
  )
    return { strength: -2 };
  if (/ (?:st|saint) $/.test(before) && /^(?:'s )?day /.test(after)) return { strength: -4 };
  if (
    (BEFORE_MATHS_NOUN.test(after) &&
      (isWord || !after.startsWith("'s") || /^'s (?:theorem|principle|law|axiom|lemma|paradox) /.test(after))) ||
    (isWord && /^[A-Z]{2,3}$/.test(passage.tokens[at + 1]?.text ?? ''))
  )
    return { strength: -2 };
  if (
    !token.capital &&
    (/ (?:i|we|they|he|she) $/.test(before) || (before.endsWith(' you ') && after.startsWith('to ')))
  )
    return { strength: -2 };
  if (
    token.key === 'max' &&
    passage.tokens[at + 1]?.class === 'word' &&
    !BEFORE_VERB.test(after) &&
    !BEFORE_HUMAN_VERB.test(after) &&
    !token.capital
  )
    return { strength: -2 };
  if (token.key === 'ray' && before.endsWith(" 's ") && !/ (?:it|that|he|here|name) 's $/.test(before))
    return { strength: -2 };
  // "from Tinley Park"
  if (token.sentence.story && LANDMARKS.has(token.key) && passage.tokens[at - 1]?.capital) return { strength: -2 };
  if (token.key === 'ray' && /^[a-z]{2} /.test(after) && passage.tokens[at + 1]?.class !== 'grammar')
    return { strength: -2 };
  if (MONTH_NAMES.has(token.key) && (AFTER_TIME_WORD.test(before) || /^\d/.test(after))) return { strength: -2 };
  if (token.key.length <= 3 && !token.capital && AFTER_FIGURE.test(before)) return { strength: -2 };
  if (token.key === 'ray' && !token.capital && / (?:segment|endpoint|vertex)s? /.test(token.sentence.keys))
    return { strength: -2 };
  if (!token.capital && / (?:lemme|let me|let 's|lets|gonna|wanna) $/.test(before)) return { strength: -2 };
  if (token.key === 'miles' && !token.capital && / (?:kilomet\w+|km|feet|yards) /.test(token.sentence.keys))
    return { strength: -2 };
  // "thats to meny"
  if (!token.capital && / (?:thats|its|'s|way) too? $/.test(before)) return { strength: -2 };
  if (token.key === 'may' && before.endsWith(' how ')) return { strength: -2 };
  return undefined;
}
