import { findDates } from './details/dates';
import { findLongNumbers, hasLargeMaths } from './details/long-numbers';
import { findOnline } from './details/online';
import { findPlaces } from './details/places';
import { normalizeWord, type Passage } from './passage';
import { answersIn } from './people/answers';
import { findCaselessNames } from './people/caseless-names';
import { mentionsIn } from './people/mentions';
import { findPeople, type People } from './people/people';
import { findSpelledNames } from './people/spelled-names';
import type { Roster } from './roster';
import { type Find, merged } from './span';
import { markStories } from './word-problems';

const ASKS_NAME = new RegExp(
  ` (?:(?:your|ur|his|her) (?:\\w+ )?(?:'s )?(?:sur|nick)?name|who (?:am i|is this|'s this|do (?:i|we) have|(?:is|'s) (?:there|joining|with you)|helped|taught you|(?:is|'s|was) your (?:\\w+ )?(?:teacher|tutor|partner|friend))|(?:i|we|friends|people|they) call you|you (?:go by|(?:like|prefer|want) to be called)) `,
);

/** Finds everything personal in a conversation. Each passage's finds are in order and do not overlap. */
export function findAll(passages: Passage[], roster: Roster | undefined): People {
  passages.forEach(markStories);
  const storyWords = new Set<string>();
  for (const passage of passages) addStoryWords(passage, storyWords);
  const largeMaths = hasLargeMaths(passages);
  const details = new Map<Passage, Find[]>();
  let tutors: Passage | undefined;
  const mentions = passages.map((passage, at) => {
    if (!passage.byStudent) tutors = passage;
    const asked = questionBefore(passage, passages[at - 1]);
    const found = merged([
      ...findOnline(passage, asked),
      ...findDates(passage, asked, storyWords),
      ...findLongNumbers(passage, asked, largeMaths),
      ...findPlaces(passage, asked, storyWords),
    ]);
    details.set(passage, found);
    return mentionsIn(passage, found, roster, {
      askedName: ASKS_NAME.test(asked),
      answers: answersIn(passage, tutors),
    });
  });
  const { finds: names, surnames } = findPeople(mentions, roster);
  const caseless = findCaselessNames(passages, roster?.caseless);
  const known = new Set<string>();
  for (const [{ text }, found] of names)
    for (const { start, end, kept } of found) if (!kept) known.add(normalizeWord(text.slice(start, end)));
  const finds = new Map(
    passages.map((passage, at) => [
      passage,
      merged([
        ...(details.get(passage) ?? []),
        ...(names.get(passage) ?? []),
        ...(caseless.get(passage) ?? []),
        ...findSpelledNames(passage, questionBefore(passage, passages[at - 1]), known),
      ]),
    ]),
  );
  return { finds, surnames };
}

function addStoryWords({ tokens }: Passage, words: Set<string>): void {
  for (const { key, sentence } of tokens) if (sentence.story) words.add(key);
}

/** The keys of the last sentence of the turn before, when the other side spoke it and it is no word problem. */
function questionBefore(passage: Passage, previous: Passage | undefined): string {
  if (passage.field !== 'text' || previous?.field !== 'text' || previous.byStudent === passage.byStudent) return '';
  const last = previous.sentences.at(-1);
  return last &&
    !last.story &&
    /\? $| (?:what|whats|when|whens|where|which|tell|give|send|type|remind|spell) /.test(last.keys)
    ? last.keys
    : '';
}
