import type { Rule } from '../rule';
import { lexicon } from '../words/lexicon';
import type { Cast } from './characters';
import type { Mention } from './mentions';

/** What all the mentions of one word say together. The weights of those that fit are added to its best score. */
export interface Weight extends Rule {
  weight: number;
  fits(mentions: Mention[], best: Mention, cast: Cast): boolean;
}

const count = (mentions: Mention[], test: (mention: Mention) => unknown): number => mentions.filter(test).length;

/** More than a word of another language could show by chance. */
function showsPerson({ token, cue, veto }: Mention): boolean {
  if (veto) return false;
  if (cue && (cue.weight > 1 || cue.shows)) return true;
  return token.capital && lexicon().countBirths(token.key) >= 1000;
}

export const WEIGHTS: Weight[] = [
  {
    name: 'ordinary-elsewhere',
    takes: 'T: {ruby}, what did you get?',
    leaves: 'T: the jasmine is 9 cm tall\nT: is the jasmine taller?\nT: compare it with jasmine',
    weight: -2,
    fits: (mentions: Mention[], { token, cue }: Mention): boolean => {
      if (cue?.weight === 3 || token.capital) return false;
      if (token.class === 'name') return !cue?.shows && mentions.some(({ veto }) => veto?.name === 'quoted');
      // Will and Mark are spoken to in lessons that also use those words.
      if ((cue?.weight === 2 || cue?.shows) && lexicon().countBirths(token.key) >= 10_000) return false;
      return count(mentions, ({ veto }) => veto) > count(mentions, ({ cue, veto }) => !veto && cue?.weight === 2);
    },
  },
  {
    name: 'lower-case',
    takes: 'T: Give it to {Olive}.',
    leaves: 'T: Mix the green with olive.',
    weight: -1,
    fits: (mentions, { token, cue }) =>
      (token.class !== 'name' || (!cue?.shows && lexicon().countBirths(token.key) < 30_000)) &&
      mentions.every((each) => each.passage.careful && /^\p{Ll}/u.test(each.token.text)),
  },
  {
    name: 'other-language',
    takes: 'how do you say pink\nT: it is rosa, {giulia}. now you try',
    leaves: 'how do you say pink in italian\nT: pink is rosa.',
    weight: -2,
    fits: (mentions, { lesson, score }) => score > 1 && !mentions.some(showsPerson) && lesson.isInOtherLanguage(),
  },
  {
    name: 'in-a-class',
    takes: 'T: hi {ana}\nT: hi {ben}\nT: hi {cleo}\nT: and the run, {autumn}?',
    leaves: 'T: and the season, autumn?',
    weight: 1,
    fits: (mentions, { token, cue, passage, ordinary }, { crowded }) =>
      crowded &&
      !passage.byStudent &&
      cue?.shows === 'present' &&
      (!ordinary || lexicon().countBirths(token.key) >= 1000) &&
      !mentions.some(({ veto }) => veto),
  },
];
