import { keysAfter, keysBefore, type Passage, type Token } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';
import { LESSON_WORDS, MATHS_TERMS, toAlternation, toWordSet } from '../words/vocabulary';
import { ASKS_HOME, findAtWords, findPattern, looksProper, nameStart } from './place-names';

const STREET_WORDS = toWordSet(
  'street st road rd avenue ave boulevard blvd crescent terrace parkway pkwy highway hwy ln',
);
const WEAK_STREET_WORDS = toWordSet(
  'lane drive dr way court ct place pl close circle square gardens grove row hill park trail walk mews loop rise view green run ridge pass crossing cove heights',
);
const ALL_STREET_WORDS = new Set([...STREET_WORDS, ...WEAK_STREET_WORDS]);
/** Street words that have other meanings too, but that do not follow a number in maths. */
const ROAD_WORDS = toWordSet('lane drive dr court ct pl close gardens grove mews trail ridge crossing cove heights');
const AT_HOME =
  / (?:live|lives|lived|living|liv|moved|moving|move|address|adress|house|home|flat|apartment|staying|stay|mail|send|post|come|(?:my|our|'s) (?:place|street|road)) /;
const POSTCODE =
  /\b[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|\bP\.? ?O\.? Box \d{1,6}\b/gi;
const ZIP = /\b(?:zip(?: ?code)?|postal code)(?: is|'s|:)? (\d{5}(?:-\d{4})?)\b/dgi;
const FLAT = new RegExp(
  String.raw`\b${toAlternation('apt apartment flat unit suite')}\.? (?:number |#)?\d{1,4}[a-z]?\b`,
  'gi',
);
const REST_OF_ADDRESS =
  /^(?:,? (?:apt|apartment|unit|suite|#)\.? ?\w{1,5})?(?:(?:,| in) \p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?(?=$|[,.!?]| [A-Z]{1,2}[ \d]))?(?:(?:,? [a-z]+){0,2},? [a-zA-Z]{2},? \d{5}(?:-\d{4})?\b|, [A-Z]{2}\b)?/u;
const TOWN = /^(?:,| in) \p{Ll}+/u;

/** Addresses, other than those of a word problem. */
export const ADDRESS_RECOGNISERS: Recogniser[] = [
  {
    name: 'street',
    takes: 'our house is {address:1209 west maple ave}',
    leaves: 'T: it is a 20 minute drive',
    find: (passage, lesson) => findAtWords(passage, lesson, (key) => ALL_STREET_WORDS.has(key), streetEndingAt),
  },
  {
    name: 'postcode',
    takes: 'my postcode is {address:LS6 2AB}',
    leaves: 'so a2 2ab is left',
    hint: /[a-z]\d|box \d/,
    find: findPattern(
      POSTCODE,
      'address',
      ({ text, sentence, before }, { asked }) =>
        ASKS_HOME.test(asked) ||
        AT_HOME.test(sentence.keys) ||
        / (?:postcode|post code|box) /.test(sentence.keys) ||
        followsStreet(before) ||
        (/^[A-Z]{1,2}\d\w? \d[A-Z]{2}$/.test(text) && !sentence.keys.includes('=')),
    ),
  },
  {
    name: 'zip-code',
    takes: 'our zip is {address:60614}',
    leaves: 'the answer is 60614',
    hint: /zip|postal/,
    find: findPattern(ZIP, 'address', () => true),
  },
  {
    name: 'flat',
    takes: 'we live in {address:apartment 4b}',
    leaves: 'T: Add a flat 5 to each.',
    hint: /(?:apt|apartment|flat|unit|suite)\.? /,
    find: findPattern(
      FLAT,
      'address',
      ({ text, sentence, before, after }) =>
        !/^unit/i.test(text) &&
        !sentence.story &&
        (AT_HOME.test(sentence.keys.replace(/ flat /, ' ')) || followsStreet(before + after)),
    ),
  },
];

function followsStreet(keys: string): boolean {
  return keys.split(' ').some((key) => STREET_WORDS.has(key) || ROAD_WORDS.has(key));
}

/** Whether a number and these words read as a house and its street with no other sign: "402 birchwood drive". */
function readsAsStreet(name: Token[], last: Token, number: string, before: string): boolean {
  if (last.sentence.story || isMaths(last.sentence) || / (?:a|an|the) \d+ $/.test(before)) return false;
  if (
    name.some(({ key }) => LESSON_WORDS.has(key) || MATHS_TERMS.has(key) || /Adverb|Tense/.test(lexicon().tagWord(key)))
  )
    return false;
  if (ROAD_WORDS.has(last.key) && last.key !== 'close') return true;
  if (name.some(({ key }) => /Adjective/.test(lexicon().tagWord(key)))) return false;
  return (
    (last.key === 'close' || (/\d\d/.test(number) && /^(?:way|place|circle|loop|row|hill|park)$/.test(last.key))) &&
    name.every(
      (token) =>
        looksProper(token) ||
        lexicon().isListedName(token.key) ||
        (token.class === 'word' && !lexicon().isBasicWord(token.key)),
    )
  );
}

function streetEndingAt(passage: Passage, at: number): Offer | undefined {
  const asked = ASKS_HOME.test(passage.asked);
  const { tokens, text } = passage;
  const last = tokens[at];
  if (!last || !(STREET_WORDS.has(last.key) || WEAK_STREET_WORDS.has(last.key))) return undefined;
  let first = nameStart(passage, at);
  // 5th Avenue
  if (/^(?:st|nd|rd|th)$/.test(tokens[first]?.key ?? '') && tokens[first - 1]?.end === tokens[first]?.start) {
    if (first === at) return undefined;
    first--;
  }
  if (
    first === at &&
    /^(?:main|long|new|old|first|second|third)$/.test(tokens[at - 1]?.key ?? '') &&
    STREET_WORDS.has(last.key)
  )
    first--;
  // 510 old orchard road
  if (
    first < at &&
    /^(?:old|new|long|little)$/.test(tokens[first - 1]?.key ?? '') &&
    /^\d{2,}$/.test(tokens[first - 2]?.key ?? '')
  )
    first--;
  if (first === at) return undefined;
  const name = tokens.slice(first, at);
  const from = name[0]?.start ?? 0;
  const number =
    /(?<![\w.,$£/])\d{1,6}[a-z]?,? (?:[NSEW]\.? |(?:north|south|east|west) )?$/i.exec(
      text.slice(Math.max(0, from - 20), from),
    )?.[0] ?? '';
  const before = keysBefore(passage, first);
  const home = asked || AT_HOME.test(before);
  const proper = name.some(looksProper) || last.key === 'lane';
  const placed = / (?:on|at|to|is|off|its|'s) (?:\d+ (?:[a-z] )?)?$/.test(before);
  const found = STREET_WORDS.has(last.key)
    ? number !== '' || ((home || proper) && placed)
    : (number !== '' &&
        ((home && placed) ||
          readsAsStreet(name, last, number, before) ||
          (proper && AT_HOME.test(last.sentence.keys)) ||
          (proper && (last.capital || placed)) ||
          (/ (?:at|to) \d+ $/.test(before) && name.every(({ key }) => lexicon().isListedName(key))) ||
          asked)) ||
      (home && placed && (proper || / live on $/.test(before)));
  if (!found || (/^(?:of|units?) /.test(keysAfter(passage, at)) && !home)) return undefined;
  const rest = REST_OF_ADDRESS.exec(text.slice(last.end, last.end + 80))?.[0] ?? '';
  const town = rest ? '' : ((TOWN.exec(text.slice(last.end, last.end + 40)) ?? [])[0] ?? '');
  const known =
    town !== '' &&
    !['grammar', 'word', 'mostly-word', 'misspelt'].includes(lexicon().classifyWord(town.replace(/^(?:,| in) /, '')));
  return { start: from - number.length, end: last.end + (known ? town : rest).length, kind: 'address' };
}
