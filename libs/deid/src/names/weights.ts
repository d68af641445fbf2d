import type { Rule } from '../rule';
import { lexicon } from '../words/lexicon';
import type { Mention } from './mentions';

/** What all the mentions of one word say together. The weights of those that fit are added to its best score. */
export interface Weight extends Rule {
  weight: number;
  fits(mentions: Mention[], best: Mention): boolean;
}

const count = (mentions: Mention[], test: (mention: Mention) => unknown): number => mentions.filter(test).length;

export const WEIGHTS: Weight[] = [
  {
    name: 'ordinary-elsewhere',
    takes: 'T: {radicand}, what did you get?',
    leaves: 'T: the radicand is 9\nT: is the radicand odd?\nT: radicand, what does it mean?',
    weight: -2,
    fits: (mentions, { token, cue }) => {
      if (cue?.weight === 3 || token.capital) return false;
      if (token.class === 'name') return !cue?.shows && mentions.some(({ veto }) => veto?.name === 'quoted');
      // Will and Mark are spoken to in lessons that also use those words.
      if (cue?.weight === 2 && lexicon().countBirths(token.key) >= 10_000) return false;
      return count(mentions, ({ veto }) => veto) > count(mentions, ({ cue, veto }) => !veto && cue?.weight === 2);
    },
  },
  {
    name: 'lower-case',
    takes: 'T: Give it to {Olive}.',
    leaves: 'T: Mix the green with olive.',
    weight: -1,
    fits: (mentions, { token }) =>
      token.class !== 'name' && mentions.every((each) => each.passage.careful && /^\p{Ll}/u.test(each.token.text)),
  },
  {
    name: 'repeated',
    takes: 'T: give it to {faith}\nT: now {faith} has it',
    leaves: 'T: it takes a leap of faith',
    weight: 1,
    fits: (mentions, { token }) => {
      if (mentions.some(({ veto }) => veto)) return false;
      const listed = token.class !== 'word' && token.class !== 'unknown' && token.class !== 'misspelt';
      const cues = mentions.flatMap(({ cue }) =>
        cue && (listed || cue.shows === 'present' || cue.shows === 'credited') ? cue : [],
      );
      return new Set(cues).size > 1 && (listed || cues.length * 2 > mentions.length);
    },
  },
  {
    name: 'rare-word',
    takes: 'T: let us see {juniper} at the board',
    leaves: 'T: let us see a juniper tree',
    weight: 1,
    fits: (mentions, { token, cue, passage }) =>
      !cue &&
      !passage.byStudent &&
      (token.class === 'mostly-name' || token.class === 'rare-name') &&
      lexicon().countBirths(token.key) >= 300 &&
      !lexicon().isBasicWord(token.key) &&
      !mentions.some(({ veto }) => veto),
  },
];
