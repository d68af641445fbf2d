import type { Lesson } from '../lesson';
import { keysBefore, type Passage } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { lexicon } from '../words/lexicon';
import { NUMBER_WORDS, toWordSet } from '../words/vocabulary';
import { ASKS_HOME, ASKS_SCHOOL, findAtWords, isNamePart, looksProper, SCHOOL_WORDS } from './place-names';

const NUMBERS = toWordSet(NUMBER_WORDS);
const NAMES_SCHOOL =
  / (?:(?:my|our) (?:new |old )?(?:school|skool)(?: 's| s)? (?:is |name is |'s )?(?:called |named )?|(?:school|skool) called |(?:i|we) (?:go to|goto|attend|go to school at|teach at|study at) |(?:students?|pupil|grader|grade|year \d+|teachers?|class|classes|principal|coach|kids) at |(?:university|college|academy) of )$/;
const NAMES_TOWN =
  / (?:(?:i|we|she|he|they) (?:\w+ )?(?:live|lives|liv|lived) (?:in|near|on)|(?:i|we) (?:\w+ |'ve |'re )?(?:moved|moving) (?:here )?(?:to|from)|(?:i 'm|im|i am|we 're|we are) from) $/;
/** One of these is in every match of the two patterns above. */
const PLACE_TALK =
  / (?:school|skool|go to|goto|attend|(?:teach|study|students?|pupil|grader|grade|year \d+|teachers?|class|classes|principal|coach|kids) at|university|college|academy|live|lives|liv|lived|moved|moving|(?:im|'m|am|'re|are) from) /;

export const namedPlace: Recogniser = {
  name: 'named-place',
  takes: 'my school is called {school:three rivers}',
  leaves: 'i go to bed at 9',
  find(passage: Passage, lesson: Lesson): Offer[] {
    const { asked, sentences } = passage;
    const talked =
      (asked !== '' && (ASKS_HOME.test(asked) || ASKS_SCHOOL.test(asked))) ||
      sentences.some(({ keys }) => PLACE_TALK.test(keys));
    return talked ? findAtWords(passage, lesson, () => true, placeStartingAt) : [];
  },
};

/** A school or town known only by the words before it: "I go to Westfield". */
function placeStartingAt(passage: Passage, at: number): Offer | undefined {
  const [askedSchool, askedHome] = [ASKS_SCHOOL.test(passage.asked), ASKS_HOME.test(passage.asked)];
  const { tokens } = passage;
  const first = tokens[at];
  const told = /^(?:called|named)$/.test(tokens[at - 1]?.key ?? '');
  if (!first || SCHOOL_WORDS.has(first.key)) return undefined;
  // "called three rivers"
  if (NUMBERS.has(first.key) ? !told : !isNamePart(tokens[at])) return undefined;
  if (!looksProper(first) && !told) return undefined;
  const before = keysBefore(passage, at);
  const reply = /^ \^ (?:its |it 's |in |at )?$/.test(before) && passage.byStudent;
  const school = (NAMES_SCHOOL.test(before) && first.class !== 'public') || (askedSchool && reply);
  if (!school && !NAMES_TOWN.test(before) && !(askedHome && reply)) return undefined;
  if (lexicon().tagWord(first.key) === 'Country') return undefined;
  let last = first;
  for (const token of tokens.slice(at + 1, at + 4)) {
    if (!isNamePart(token) || !(looksProper(token) || token.key === "'s" || last.key === 'st' || told)) break;
    last = token;
  }
  return { start: first.start, end: last.end, kind: school ? 'school' : 'address' };
}
