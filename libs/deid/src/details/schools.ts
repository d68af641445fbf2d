import { keysAfter, keysBefore, type Passage } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { isOwnLife } from '../word-problems';
import { lexicon } from '../words/lexicon';
import { toWordSet } from '../words/vocabulary';
import { ASKS_SCHOOL, findAtWords, findPattern, looksProper, nameStart, SCHOOL_WORDS } from './place-names';

/** These end a school's name only after words such as "I go to". */
const WEAK_SCHOOL_WORDS = toWordSet(
  'middle high primary secondary junior juniors infant infants school skool prep grammar intermediate magnet charter college',
);
const AT_SCHOOL =
  / (?:(?:go|goes|going|went|moved|moving|transferred|transfer|switched|switching) (?:to|2)|at|from|attend|attends|attended|attending|left|joined|start|starting|school is|school was|school 's|called) (?:the )?$/;
const NUMBERED_SCHOOL = /\b(?:P\.?S\.?|I\.S\.|M\.S\.) ?\d{1,3}\b/gi;
const CHURCH_SCHOOL =
  /\b(?:sacred heart|holy (?:cross|family|trinity|name|spirit)|good shepherd|all saints|our lady of (?:the )?\w{1,20})\b/gi;

/** Schools, other than those of a word problem. */
export const SCHOOL_RECOGNISERS: Recogniser[] = [
  {
    name: 'saints-school',
    takes: "we played {school:St. Brendan's} at football",
    leaves: "T: Happy St. Patrick's Day!",
    hint: /\b(?:st|saint)\b/,
    find: (passage, lesson) => findAtWords(passage, lesson, (key) => key === 'st' || key === 'saint', saintsSchoolAt),
  },
  {
    name: 'school',
    takes: 'i used to be at {school:cedar ridge middle}',
    leaves: 'T: You will do that in middle school.',
    find: (passage, lesson) => findAtWords(passage, lesson, (key) => SCHOOL_WORDS.has(key), schoolEndingAt),
  },
  {
    name: 'church-school',
    takes: 'we have uniforms at {school:sacred heart}',
    leaves: 'we drew a sacred heart',
    hint: /sacred|holy|shepherd|saints|our lady/,
    find: findPattern(CHURCH_SCHOOL, 'school', ({ before, sentence }) => AT_SCHOOL.test(before) && !sentence.story),
  },
  {
    name: 'numbered-school',
    takes: 'i go to {school:PS 118}',
    leaves: 'i play on my ps 5',
    hint: /[pim]\.?s\.? ?\d/,
    find: findPattern(NUMBERED_SCHOOL, 'school', ({ before }) => AT_SCHOOL.test(before)),
  },
];

function schoolEndingAt(passage: Passage, at: number): Offer | undefined {
  const asked = ASKS_SCHOOL.test(passage.asked);
  const { tokens } = passage;
  const last = tokens[at];
  if (!last || !SCHOOL_WORDS.has(last.key) || SCHOOL_WORDS.has(tokens[at + 1]?.key ?? '')) return undefined;
  const first = nameStart(passage, at);
  const parts = tokens.slice(first, at);
  const name = parts.filter(({ key }) => !SCHOOL_WORDS.has(key));
  if (!name[0]) return undefined;
  const placed = asked || AT_SCHOOL.test(keysBefore(passage, first));
  const plain = WEAK_SCHOOL_WORDS.has(last.key) && name.length === parts.length;
  const proper = name.some(looksProper);
  const listed = name.length > 1 || name.every(({ key }) => lexicon().isListedName(key));
  if (
    plain
      ? (placed && (proper || listed)) ||
        (proper && (last.capital || isOwnLife(last.sentence))) ||
        (name.length > 1 && last.key === 'primary')
      : placed || proper || (listed && !/ (?:the|a) $/.test(keysBefore(passage, first)))
  ) {
    return { start: name[0].start, end: last.end, kind: 'school' };
  }
  return undefined;
}

/** "at St. Brendan's" */
function saintsSchoolAt(passage: Passage, at: number): Offer | undefined {
  const [saint, name, ending] = passage.tokens.slice(at, at + 3);
  if (!saint || !/^(?:st|saint)$/.test(saint.key) || !name?.class || name.class === 'grammar') return undefined;
  const before = keysBefore(passage, at);
  const owns = ending?.key === "'s";
  if (/^(?:'s )?day /.test(keysAfter(passage, at + 1)) || / \d+ $/.test(before)) return undefined;
  if (!owns && !(looksProper(name) && (/ at $/.test(before) || (name.key.endsWith('s') && AT_SCHOOL.test(before)))))
    return undefined;
  return {
    start: saint.start,
    end: owns ? ending.end : name.end + (passage.text[name.end] === 's' ? 1 : 0),
    kind: 'school',
  };
}
