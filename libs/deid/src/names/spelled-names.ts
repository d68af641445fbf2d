import { normalizeWord, findMatches } from '../passage';
import type { Recogniser } from '../rule';
import { isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';

const SPELLED = /(?<![\w'’-])[a-z](-| - |[.,] ?| )[a-z](?:\1[a-z](?![\w'’])){1,30}(?!-)/gi;
const NAME_TALK = / (?:name|surname|nickname|spell|spelled|spelt|spelling) /;
/** Points, variables and choices are lettered in order. */
const LETTERING = /abc|bcd|cde|efg|jkl|pqr|xyz/;

export const spelledName: Recogniser = {
  name: 'spelled-name',
  takes: 'its spelled {n i a m h}',
  leaves: 'T: Remember P-E-M-D-A-S.',
  hint: /\b[a-z][ .,-]+[a-z][ .,-]+[a-z]\b/,
  find: (passage, { isKnown }) =>
    findMatches(passage, SPELLED).flatMap(({ start, end, text, sentence }) => {
      const { asked } = passage;
      const key = normalizeWord(text.replace(/[^a-z]/gi, ''));
      const found = lexicon().classifyWord(key);
      const told = NAME_TALK.test(asked + sentence.keys);
      if (LETTERING.test(key) || !/[aeiouy]/.test(key) || (isMaths(sentence) && !told)) return [];
      const isName =
        isKnown(key) ||
        (told && (found.endsWith('name') || found === 'unknown')) ||
        (found !== 'grammar' && / (?:my|your|ur) (?:\w+ )?(?:sur)?name /.test(asked + sentence.keys)) ||
        (key.length > 3 && found === 'name') ||
        (key.length > 4 && (found === 'unknown' || found === 'rare-name') && new Set(key).size > 3);
      return isName ? [{ start, end, kind: 'name' as const }] : [];
    }),
};
