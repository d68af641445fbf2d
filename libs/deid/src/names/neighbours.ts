import type { Rule } from '../rule';
import { lexicon } from '../words/lexicon';
import { SHORT_NAMES, toWordSet, WORD_SURNAMES } from '../words/vocabulary';
import { isInStory } from './characters';
import { isOnlyWord, type Mention } from './mentions';
import { AFTER_PRAISE, BEFORE_OBJECT } from './phrases';

/** A reason to take the word beside a name for a name too. */
export interface Neighbour extends Rule {
  /** Which side of the name the word is on, and the text between the two. */
  side: -1 | 1;
  between: RegExp;
  /** The two words are one person's name. */
  joins: boolean;
  fits: (word: Mention, name: Mention) => boolean;
}

const PARTICLES = toWordSet('de del la da di du van von der den bin ibn al el le st mc mac');
const AFTER_FULL_NAME = /^(?:and|but|is|was|has|from|in|on|at|for|who|too|just|said|btw|lol|here|please|by)$/;

const isListed = ({ token }: Mention): boolean => lexicon().isListedName(token.key);
const isLast = ({ passage, at }: Mention): boolean => !passage.tokens[at + 1]?.class;
const isNameLike = ({ token }: Mention): boolean =>
  /^(?:name|rare-name|mostly-name|public-or-name)$/.test(token.class ?? '');

/** "Thanks Ana Mark the point", unlike "I gave Ana Cook the pen". */
function opensInstruction({ token, after, ordinary }: Mention, name: Mention): boolean {
  if (!ordinary || name.cue?.weight === 3 || !lexicon().canBeVerb(token.key.replace(/s$/, ''))) return false;
  if (!BEFORE_OBJECT.test(after) && !/^(?:both|to|by) /.test(after)) return false;
  return name.cue?.shows === 'present' || !(token.class === 'mostly-name' || WORD_SURNAMES.has(token.key));
}

function isLowerCaseSurname(word: Mention, name: Mention): boolean {
  const { token, next, verb } = word;
  const strength = name.cue?.weight ?? 0;
  const closes = isLast(word) || AFTER_FULL_NAME.test(next);
  if (token.class === 'name' || token.class === 'rare-name' || token.class === 'unknown') return true;
  if (token.class === 'misspelt') return closes && (strength >= 2 || isListed(word));
  // Someone who gives the first name a capital gives the surname one.
  if (verb || (name.token.capital && /^\p{Ll}/u.test(token.text))) return false;
  if (WORD_SURNAMES.has(token.key)) return closes || strength >= 2;
  if (!isListed(word) || /Tense/.test(lexicon().tagWord(token.key))) return false;
  return (
    token.class === 'mostly-name' ||
    /^(?:is|was|has|said)$/.test(next) ||
    (!lexicon().isBasicWord(token.key) && !/(?:s|ed|ing|ly)$/.test(token.key)) ||
    (closes && (strength === 3 || token.class !== 'word' || /LastName/.test(lexicon().tagWord(token.key))))
  );
}

export const NEIGHBOURS: Neighbour[] = [
  {
    name: 'surname',
    takes: 'I gave {Kwabena} {Cook} the pen',
    leaves: 'T: Priya Cook has 3 pens and buys 2. How many has she now?',
    side: 1,
    between: /^(?: | \p{Lu}\.? )$/u,
    joins: true,
    fits: (word: Mention, name: Mention): boolean => {
      const { token, passage, at } = word;
      const announced = name.cue?.weight === 3 && isLast(word);
      if (token.class === 'grammar') return SHORT_NAMES.has(token.key) && isLast(word) && (token.capital || announced);
      if (PARTICLES.has(token.key)) return (passage.tokens[at + 1]?.class ?? 'grammar') !== 'grammar';
      if ((isOnlyWord(token) && !announced) || opensInstruction(word, name)) return false;
      return token.capital ? token.class !== 'public' || isListed(word) : isLowerCaseSurname(word, name);
    },
  },
  {
    name: 'first-name',
    takes: 'we saw {Zorvane} {Henderson} today\nmy name is {ye} {jin}',
    leaves: 'T: We Saw Fractions today',
    side: -1,
    between: /^ $/,
    joins: true,
    fits: (word: Mention): boolean => {
      const { token, veto, before } = word;
      if (token.class === 'grammar') return SHORT_NAMES.has(token.key) && / (?:name is|mr|mrs|ms) $/.test(before);
      if (isInStory(word) || veto) return false;
      if (token.capital) return token.class !== 'public' && !isOnlyWord(token) && !AFTER_PRAISE.test(` ${token.key} `);
      return token.class === 'unknown' || isNameLike(word) || (token.class === 'mostly-word' && word.cue !== undefined);
    },
  },
  ...([1, -1] as const).map((side): Neighbour => ({
    name: side > 0 ? 'hyphen-after' : 'hyphen-before',
    takes: side > 0 ? 'today {anna}-{rain} is away' : 'today {soo}-{jin} got detention',
    leaves: 'T: Use the x-axis.',
    side,
    between: /^-$/,
    joins: true,
    fits: (word) =>
      word.token.class === 'grammar'
        ? SHORT_NAMES.has(word.token.key)
        : word.token.capital || !word.ordinary || (isListed(word) && !isOnlyWord(word.token)),
  })),
  ...([1, -1] as const).map((side): Neighbour => ({
    name: side > 0 ? 'listed-after' : 'listed-before',
    takes: side > 0 ? 'i saw {hamza}, {chance}, and them' : 'i need {chance} and {hamza} up here',
    leaves: 'T: give {hamza} and me a question',
    side,
    between: /^(?:,| and|, and| &| or|,? not) $/,
    joins: false,
    fits: (word, name) =>
      (!word.veto ||
        (word.veto.name === 'verb' &&
          word.token.class !== 'word' &&
          !/^(?:will|may|hope|mark)$/.test(word.token.key))) &&
      !(name.token.capital && /^\p{Ll}/u.test(word.token.text)) &&
      (isNameLike(word) || word.token.class === 'unknown' || word.token.class === 'mostly-word'),
  })),
];
