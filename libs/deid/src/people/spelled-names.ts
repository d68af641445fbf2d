import { normalizeWord, findMatches, type Passage } from '../passage';
import type { Find } from '../span';
import { isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';

const SPELLED = /(?<![\w'’-])[a-z](-| - |[.,] ?| )[a-z](?:\1[a-z](?![\w'’])){1,30}(?!-)/gi;
const NAME_TALK = / (?:name|surname|nickname|spell|spelled|spelt|spelling) /;
/** Points, variables and choices are lettered in order. */
const LETTERING = /abc|bcd|cde|efg|jkl|pqr|xyz/;

/** Names given letter by letter: `K-W-A-B-E-N-A`. `known` has the keys of the names found in the conversation. */
export function findSpelledNames(passage: Passage, asked: string, known: ReadonlySet<string>): Find[] {
  return findMatches(passage, SPELLED).flatMap(({ start, end, text, sentence }): Find[] => {
    const key = normalizeWord(text.replace(/[^a-z]/gi, ''));
    const found = lexicon().classifyWord(key);
    const told = NAME_TALK.test(asked + sentence.keys);
    if (LETTERING.test(key) || !/[aeiouy]/.test(key) || (isMaths(sentence) && !told)) return [];
    const isName =
      known.has(key) ||
      (told && (found === 'name' || found === 'unknown' || found === 'mostly-name')) ||
      (found !== 'grammar' && / (?:my|your|ur) (?:\w+ )?(?:sur)?name /.test(asked + sentence.keys)) ||
      (key.length > 3 && found === 'name') ||
      (key.length > 4 && found === 'unknown' && new Set(key).size > 3);
    return isName ? [{ start, end, kind: 'name' }] : [];
  });
}
