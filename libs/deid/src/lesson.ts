import { hasLargeMaths } from './details/long-numbers';
import { listCaselessNames } from './names/caseless-names';
import { listLabelNames } from './names/labels';
import { isInOtherLanguage } from './other-language';
import { forEachPaced } from './pacing';
import { type Passage, type PassageSource, readPassages } from './passage';
import { type Roster, TELLING_ROSTER } from './roster';
import type { Rule } from './rule';
import { markStories } from './word-problems';

/** One conversation, with what the rules need to know of it as a whole. */
export interface Lesson {
  passages: Passage[];
  roster: Roster | undefined;
  /** Whether the word is a speaker's name or is on the roster. */
  isKnown: (key: string) => boolean;
  /** Whether it is a speaker's name, or is on a roster so short that its people are likely to be here. */
  isExpected: (key: string) => boolean;
  /** The forms of the names that it gives in scripts with no capitals. */
  caselessNames: ReadonlySet<string>;
  /** Every word of its word problems. */
  storyWords: ReadonlySet<string>;
  /** These two are worked out on first use, as few lessons need them. */
  hasLargeMaths: () => boolean;
  /** It is in or about another language. */
  isInOtherLanguage(): boolean;
  /** False for a rule that an ablation has switched off. */
  uses: (rule: Rule) => boolean;
}

export async function readLesson(
  sources: PassageSource[],
  roster: Roster | undefined,
  without: string[] = [],
): Promise<Lesson> {
  const labels = new Set(sources.filter(({ field }) => field === 'speaker').map(({ text }) => text));
  const speakers = new Set([...labels].flatMap(listLabelNames));
  const isKnown = (key: string): boolean => speakers.has(key) || (roster?.words.has(key) ?? false);
  const passages = await readPassages(sources, isKnown);
  const storyWords = new Set<string>();
  await forEachPaced(passages, (passage, at) => {
    markStories(passage);
    passage.asked = findQuestion(passage, passages[at - 1]);
    if (!passage.sentences.some(({ story }) => story)) return;
    for (const { key, sentence } of passage.tokens) if (sentence.story) storyWords.add(key);
  });
  let largeMaths: boolean | undefined;
  let otherLanguage: boolean | undefined;
  return {
    passages,
    roster,
    isKnown,
    isExpected: (roster?.words.size ?? 0) <= TELLING_ROSTER ? isKnown : (key) => speakers.has(key),
    caselessNames: listCaselessNames(passages),
    storyWords,
    hasLargeMaths: () => (largeMaths ??= hasLargeMaths(passages)),
    isInOtherLanguage: () => (otherLanguage ??= isInOtherLanguage(passages)),
    uses: ({ name }) => !without.includes(name),
  };
}

function findQuestion(passage: Passage, previous: Passage | undefined): string {
  if (passage.field !== 'text' || previous?.field !== 'text' || previous.byStudent === passage.byStudent) return '';
  const last = previous.sentences.at(-1);
  if (!last || last.story) return '';
  return /\? $| (?:what|whats|when|whens|where|which|tell|give|send|type|remind|spell) /.test(last.keys)
    ? last.keys
    : '';
}
