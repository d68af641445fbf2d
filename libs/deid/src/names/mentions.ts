import type { ModelSpan } from '@tutorgauge/domain';
import type { Lesson } from '../lesson';
import type { Passage, Token } from '../passage';
import type { Find } from '../span';
import { lexicon, type WordClass } from '../words/lexicon';
import { LESSON_VERBS, LESSON_WORDS, MATHS_TERMS, toWordSet, WORD_SURNAMES } from '../words/vocabulary';
import { CUES } from './cues';
import { type Cue, type Place, readPlace } from './place';
import { VETOES } from './vetoes';

/** A word that may be a name, with the evidence at its own place. */
export interface Mention extends Place {
  cue: Cue | undefined;
  veto: Cue | undefined;
  /** A name model takes it for a name. */
  modelled: boolean;
  score: number;
}

/** The score from which a word is taken for a name. */
export const ENOUGH = 3;

/** What each class of word scores before its place is read, and what a capital in mid-sentence adds. */
const WORTH: Record<WordClass, [spelling: number, capital: number]> = {
  grammar: [-9, 0],
  public: [0, 0],
  word: [0, 1],
  misspelt: [1, 2],
  unknown: [1, 2],
  'mostly-word': [1, 2],
  'public-or-name': [2, 0],
  'mostly-name': [2, 2],
  'rare-name': [2, 2],
  name: [3, 2],
};
const MODEL_WORTH = 2;
const MODEL_SURE = 0.9;
/** An everyday word in lower case is read only after one of these, since no other cue could make it a name. */
const BEFORE_ANY_NAME = toWordSet(`is 's : name names mr mrs ms mx dr miss mister prof professor coach principal nurse
  officer pastor doctor teacher me`);

/** The words of a passage that could be names, outside the details that were found in it. */
export function listMentions(lesson: Lesson, passage: Passage, details: Find[], spans?: ModelSpan[]): Mention[] {
  const modelled =
    spans && new Set(spans.flatMap(({ start, probability }) => (probability >= MODEL_SURE ? start : [])));
  const mentions: Mention[] = [];
  let next = 0;
  passage.tokens.forEach((token, at) => {
    if (!token.class) return;
    while (next < details.length && details[next]!.end <= token.start) next++;
    if (next < details.length && details[next]!.start < token.end) return;
    if (modelled?.has(token.start) || lesson.isKnown(token.key) || couldBeName(token, passage, at))
      mentions.push(readMention(lesson, passage, at, modelled?.has(token.start)));
  });
  return mentions;
}

function couldBeName(token: Token, { tokens, asked }: Passage, at: number): boolean {
  if (token.class !== 'word') return token.class !== 'grammar';
  if (lexicon().countBirths(token.key) > 0 && !LESSON_WORDS.has(token.key)) return true;
  const previous = tokens[at - 1]?.key ?? '';
  if (previous === 'is' || previous === "'s")
    return token.capital || /^(?:sur|nick)?na[em]+s?$/.test(tokens[at - 2]?.key ?? '');
  return (
    token.capital ||
    BEFORE_ANY_NAME.has(previous) ||
    (asked !== '' && tokens.length <= 6 && / (?:who|call|called|by|\w*name) /.test(asked))
  );
}

export function readMention(lesson: Lesson, passage: Passage, at: number, modelled = false): Mention {
  const place = readPlace(lesson, passage, at);
  const { token } = place;
  const fits = (rule: Cue): boolean => rule.fits(place) && lesson.uses(rule);
  const cue = CUES.find(fits);
  const veto = cue?.weight === 3 ? undefined : VETOES.find(fits);
  const [spelling, capital] = WORTH[token.class ?? 'grammar'];
  const score =
    spelling +
    (token.capital && !passage.heading && !isOnlyWord(token) ? capital : 0) +
    // The model takes Pythagoras for a person too.
    (modelled && token.class !== 'public' ? MODEL_WORTH : 0) +
    (veto ?? cue ?? { weight: 0 }).weight;
  return Object.assign(place, { cue, veto, modelled, score });
}

/** Whether it is an everyday word that a capital does not make a name, as in "Thanks Ana Multiply both sides". */
export function isOnlyWord({ key, class: kind }: Token): boolean {
  if (kind !== 'word' || WORD_SURNAMES.has(key)) return false;
  if (LESSON_VERBS.has(key) || LESSON_VERBS.has(key.replace(/(?:e?s|ed|ing)$/, ''))) return true;
  if (lexicon().isListedName(key)) return false;
  return (
    LESSON_WORDS.has(key) ||
    MATHS_TERMS.has(key) ||
    lexicon().isBasicWord(key) ||
    /(?:ify|ifies|ed|ing|ly|tions?)$/.test(key) ||
    /Tense|Infinitive/.test(lexicon().tagWord(key))
  );
}
