import type { Lesson } from '../lesson';
import { keysAfter, keysBefore, findMatches, type Match, type Passage, type Token } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { isMaths, isOwnLife } from '../word-problems';
import { lexicon } from '../words/lexicon';
import { toAlternation, LESSON_WORDS, MATHS_TERMS, NUMBER_WORDS, toWordSet, UNITS } from '../words/vocabulary';

const SCHOOL_WORDS =
  toWordSet(`elementary elementry elem middle high primary secondary junior juniors infant infants academy school
  skool prep preparatory college grammar comprehensive charter montessori intermediate university magnet`);
/** These end a school's name only after words such as "I go to". */
const WEAK_SCHOOL_WORDS = toWordSet(
  'middle high primary secondary junior juniors infant infants school skool prep grammar intermediate magnet charter college',
);
const STREET_WORDS = toWordSet(
  'street st road rd avenue ave boulevard blvd crescent terrace parkway pkwy highway hwy ln',
);
const WEAK_STREET_WORDS = toWordSet(
  'lane drive dr way court ct place pl close circle square gardens grove row hill park trail walk mews loop rise view green run ridge pass crossing cove heights',
);
const NUMBERS = toWordSet(NUMBER_WORDS);
const NOT_A_NAME =
  toWordSet(`${UNITS} new old big small little different normal regular real public private local whole entire main busy
  long short wide straight start started starting finish finished leave left hate love called
  named summer home sunday attend attended attends online boarding live lives moved pretty quite bit`);
const AT_SCHOOL =
  / (?:(?:go|goes|going|went|moved|moving|transferred|transfer|switched|switching) (?:to|2)|at|from|attend|attends|attended|attending|left|joined|start|starting|school is|school was|school 's|called) (?:the )?$/;
const AT_HOME =
  / (?:live|lives|lived|living|liv|moved|moving|move|address|adress|house|home|flat|apartment|staying|stay|mail|send|post|come|(?:my|our|'s) (?:place|street|road)) /;
const NAMES_SCHOOL =
  / (?:(?:my|our) (?:new |old )?(?:school|skool)(?: 's| s)? (?:is |name is |'s )?(?:called |named )?|(?:school|skool) called |(?:i|we) (?:go to|goto|attend|go to school at|teach at|study at) |(?:students?|pupil|grader|grade|year \d+|teachers?|class|classes|principal|coach|kids) at |(?:university|college|academy) of )$/;
const NAMES_TOWN =
  / (?:(?:i|we|she|he|they) (?:\w+ )?(?:live|lives|liv|lived) (?:in|near|on)|(?:i|we) (?:\w+ |'ve |'re )?(?:moved|moving) (?:here )?(?:to|from)|(?:i 'm|im|i am|we 're|we are) from) $/;
/** One of these is in every match of the two patterns above. */
const PLACE_TALK =
  / (?:school|skool|go to|goto|attend|(?:teach|study|students?|pupil|grader|grade|year \d+|teachers?|class|classes|principal|coach|kids) at|university|college|academy|live|lives|liv|lived|moved|moving|(?:im|'m|am|'re|are) from) /;
const ALL_STREET_WORDS = new Set([...STREET_WORDS, ...WEAK_STREET_WORDS]);
/** Street words that have other meanings too, but that do not follow a number in maths. */
const ROAD_WORDS = toWordSet('lane drive dr court ct pl close gardens grove mews trail ridge crossing cove heights');
const POSTCODE =
  /\b[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|\bP\.? ?O\.? Box \d{1,6}\b/gi;
const ZIP = /\b(?:zip(?: ?code)?|postal code)(?: is|'s|:)? (\d{5}(?:-\d{4})?)\b/dgi;
const FLAT = new RegExp(
  String.raw`\b${toAlternation('apt apartment flat unit suite')}\.? (?:number |#)?\d{1,4}[a-z]?\b`,
  'gi',
);
const NUMBERED_SCHOOL = /\b(?:P\.?S\.?|I\.S\.|M\.S\.) ?\d{1,3}\b/gi;
const CHURCH_SCHOOL =
  /\b(?:sacred heart|holy (?:cross|family|trinity|name|spirit)|good shepherd|all saints|our lady of (?:the )?\w{1,20})\b/gi;
const REST_OF_ADDRESS =
  /^(?:,? (?:apt|apartment|unit|suite|#)\.? ?\w{1,5})?(?:(?:,| in) \p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?(?=$|[,.!?]| [A-Z]{1,2}[ \d]))?(?:(?:,? [a-z]+){0,2},? [a-zA-Z]{2},? \d{5}(?:-\d{4})?\b|, [A-Z]{2}\b)?/u;

const TOWN = /^(?:,| in) \p{Ll}+/u;

const ASKS_HOME = / (?:where do (?:you|u) live|(?:your|ur) address) /;
const ASKS_SCHOOL = / (?:what|which) school | where do (?:you|u) go to school /;

/** Schools, addresses and home towns, other than those of a word problem. */
export const PLACE_RECOGNISERS: Recogniser[] = [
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
    name: 'street',
    takes: 'our house is {address:1209 west maple ave}',
    leaves: 'T: it is a 20 minute drive',
    find: (passage, lesson) => findAtWords(passage, lesson, (key) => ALL_STREET_WORDS.has(key), streetEndingAt),
  },
  {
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

function findPattern(
  pattern: RegExp,
  kind: Offer['kind'],
  fits: (match: Match, passage: Passage) => boolean,
): Recogniser['find'] {
  return (passage) =>
    findMatches(passage, pattern).flatMap((match) =>
      fits(match, passage) ? { start: match.start, end: match.end, kind } : [],
    );
}

function followsStreet(keys: string): boolean {
  return keys.split(' ').some((key) => STREET_WORDS.has(key) || ROAD_WORDS.has(key));
}

/** Tries `read` at each word that `wanted` accepts. A place whose words are all in a word problem is the problem's. */
function findAtWords(
  passage: Passage,
  { storyWords }: Lesson,
  wanted: (key: string) => boolean,
  read: (passage: Passage, at: number) => Offer | undefined,
): Offer[] {
  const finds: Offer[] = [];
  for (let at = 0; at < passage.tokens.length; at++) {
    const token = passage.tokens[at]!;
    const found = token.class && wanted(token.key) && read(passage, at);
    if (!found) continue;
    const words =
      passage.text
        .slice(found.start, found.end)
        .toLowerCase()
        .match(/\p{L}+/gu) ?? [];
    const own = passage.byStudent && isOwnLife(token.sentence) && !isMaths(token.sentence);
    if (own || !words.every((word) => storyWords.has(word) || SCHOOL_WORDS.has(word))) finds.push(found);
  }
  return finds;
}

function isNamePart(token: Token | undefined): token is Token {
  if (!token?.class || token.class === 'grammar') return token?.key === "'s";
  return token.capital || !NOT_A_NAME.has(token.key);
}

function looksProper(token: Token): boolean {
  return (
    token.capital ||
    (token.class !== null && !['word', 'mostly-word', 'misspelt'].includes(token.class)) ||
    token.key === 'st'
  );
}

/** Where the name that ends before `at` starts. It equals `at` when there is none. */
function nameStart({ tokens }: Passage, at: number): number {
  let first = at;
  while (at - first < 5) {
    const token = tokens[first - 1];
    const joins =
      /^(?:[a-z]|-|new|our|of)$/.test(token?.key ?? '') &&
      first < at &&
      /^\p{Lu}|^-/u.test(token?.text ?? '') &&
      token?.key !== 'i';
    if (!isNamePart(token) && !joins) break;
    // A capitalised name does not extend to a lower-case word before it: "visited Oak Road".
    if (tokens[first]?.capital && token?.class === 'word' && !/^\p{Lu}/u.test(token.text) && first < at) break;
    first--;
  }
  while (first < at && !tokens[first]?.class) first++;
  return first;
}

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
