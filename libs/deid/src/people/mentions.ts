import { isOrdinaryWord, keysBefore, type Passage, type Token } from '../passage';
import type { Roster } from '../roster';
import type { Find } from '../span';
import { isMaths } from '../word-problems';
import { lexicon, type WordClass } from '../words/lexicon';
import { anyOf, BARE_NAMES, DETERMINERS, NUMBER_WORDS, setOf, WORD_NAMES } from '../words/vocabulary';
import { type Cue, cueAt } from './cues';

/** A word that may be a name, with the evidence at its own place. */
export interface Mention {
  passage: Passage;
  at: number;
  token: Token;
  cue: Cue;
  score: number;
}

/** The score from which a word is taken for a name. */
export const ENOUGH = 3;
export const CERTAIN = 9;

/** What a word's spelling is worth, and what a capital adds to it. */
const WORTH: Record<WordClass, [plain: number, capital: number]> = {
  grammar: [-CERTAIN, 0],
  word: [0, 1],
  public: [0, 0],
  'mostly-word': [1, 2],
  misspelt: [1, 2],
  compound: [1, 1],
  'public-or-name': [2, 0],
  'mostly-name': [2, 2],
  unknown: [2, 2],
  name: [3, 2],
};

const ROLE_WORDS =
  setOf(`tutor teacher student students pupil learner speaker participant guest host user assistant instructor
  mentor coach parent child unknown unidentified system bot ai ss st stu tchr ta interviewer facilitator group room ipad
  iphone phone laptop galaxy zoom math maths multiple human model agent tutee educator observer male female phd jr`);
const SPANISH = setOf('que el la los las es por para con una si');
const LEADS_THING = new RegExp(
  `^(?:\\d.*|${anyOf(`${NUMBER_WORDS} of in many much more few some last next this all`)})$`,
);
const NAME_POSITION =
  /^(?:is|'s|:|name|names|called|named|mr|mrs|ms|mx|dr|miss|mister|prof|professor|coach|principal|nurse|officer|pastor|doctor|teacher|me|by|as)$/;

/** The words of a passage that could be names, outside the details that were found in it. */
export function mentionsIn(
  passage: Passage,
  details: Find[],
  roster: Roster | undefined,
  askedName: boolean,
): Mention[] {
  const { tokens } = passage;
  const mentions: Mention[] = [];
  const words = tokens.filter((token) => token.class);
  // In a heading every word has a capital, and in another language every word is unknown.
  const heading =
    words.filter((token) => token.capital && (token.class === 'word' || token.class === 'grammar')).length >
    words.length / 2;
  const foreign =
    (words.length > 4 || (words.length > 2 && words.some(({ key }) => SPANISH.has(key)))) &&
    words.filter((token) => token.class === 'unknown' || token.class === 'misspelt').length > words.length * 0.4;
  let next = 0;
  tokens.forEach((token, at) => {
    while ((details[next]?.end ?? Infinity) <= token.start) next++;
    if (!token.class || (details[next]?.start ?? Infinity) < token.end) return;
    if (passage.field === 'speaker') {
      const isName =
        token.class === 'grammar'
          ? isShortName(token) && !/he\W{1,3}(?:him|they)/i.test(passage.text.slice(token.start, token.end + 8))
          : !ROLE_WORDS.has(token.key);
      if (isName) mentions.push({ passage, at, token, cue: { strength: 3, present: true }, score: CERTAIN });
      return;
    }
    if (token.class === 'grammar') {
      const titled =
        token.capital &&
        / (?:mr|mrs|ms|dr|name is) $/.test(keysBefore(passage, at)) &&
        lexicon().isListedName(token.key);
      if (titled) mentions.push({ passage, at, token, cue: { strength: 3 }, score: CERTAIN });
      // The `soo` of `soo-jin` goes if the other half does.
      else if (passage.text[token.end] === '-' || passage.text[token.start - 1] === '-')
        mentions.push({ passage, at, token, cue: { strength: -2 }, score: -CERTAIN });
      return;
    }
    const listed = roster?.words.has(token.key) ?? false;
    const plain = token.class === 'word' && !token.capital && !listed && !NAME_POSITION.test(tokens[at - 1]?.key ?? '');
    const replies = askedName && words.length <= 4 && (token.class !== 'word' || token.capital);
    const cue: Cue = replies ? { strength: 2, present: true } : plain ? { strength: 0 } : cueAt(passage, at);
    if (cue.strength === 0 && !cue.verb && standsAsPerson(passage, at) && !isMaths(token.sentence)) cue.strength = 1;
    const [spelling, capital] = WORTH[token.class];
    let score = spelling + cue.strength + (token.capital && !heading ? capital : 0);

    if (cue.strength === 0 && !cue.verb && standsAlone(passage, at) && !isMaths(token.sentence)) score++;
    if (
      token.class === 'mostly-word' &&
      cue.strength === 1 &&
      BARE_NAMES.has(token.key) &&
      isBare(passage, at) &&
      !isMaths(token.sentence)
    )
      score++;
    else if (
      cue.strength === 1 &&
      cue.present &&
      WORD_NAMES.has(token.key) &&
      token.key !== 'ty' &&
      !tokens[at + 1]?.class
    )
      score++;
    if (endsJoinedName(passage, at)) score = Math.max(score, ENOUGH);
    if (listed) score += isOrdinaryWord(token) ? rosterWorth(token, cue) : ENOUGH;
    else if (cue.strength < 2 && (isSymbol(passage, at) || (foreign && !token.capital && token.class !== 'name')))
      score -= 2;
    if (listed && inRosterName(tokens, at, roster)) score = CERTAIN;
    mentions.push({ passage, at, token, cue, score });
  });
  return mentions;
}

/** Outside the maths, a word that is in no dictionary, or a rare one that no article or adjective leads, is a name. */
function standsAlone(passage: Passage, at: number): boolean {
  const token = passage.tokens[at];
  if (token?.class === 'unknown')
    return (
      token.key.length > 3 ||
      (token.key.length === 3 && lexicon().genderOf(token.key) !== 'unknown' && isBare(passage, at))
    );
  return token?.class === 'mostly-name' && !lexicon().isBasicWord(token.key) && isBare(passage, at);
}

/** A name that is also a word, before a verb in the past or at the end of a tutor's remark: "no rush jade". */
function standsAsPerson(passage: Passage, at: number): boolean {
  const { tokens, byStudent } = passage;
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (!token || !(token.class === 'mostly-name' || token.class === 'public-or-name' || BARE_NAMES.has(token.key)))
    return false;
  if (next?.class) return isBare(passage, at) && /Past/.test(lexicon().tagOf(next.key));
  const led = tokens
    .slice(Math.max(0, at - 3), at)
    .some(({ key }) => (DETERMINERS.has(key) && key !== 'no') || /^(?:\d|(?:in|of|is|be|or)$)/.test(key));
  return (
    !byStudent &&
    !led &&
    token.class !== 'public-or-name' &&
    (!lexicon().isBasicWord(token.key) || /Person/.test(lexicon().tagOf(token.key)))
  );
}

/** The `seo` of `Min-seo`, too short to tell by itself. */
function endsJoinedName({ tokens, text }: Passage, at: number): boolean {
  const [first, token] = [tokens[at - 2], tokens[at]];
  if (!first || !token || first.key === token.key || text.slice(first.end, token.start) !== '-') return false;
  if (isOrdinaryWord(first) && isOrdinaryWord(token)) return false;
  const isPart = ({ key }: Token): boolean =>
    key.length > 1 && !lexicon().isBasicWord(key) && lexicon().isListedName(key);
  return isPart(first) && isPart(token);
}

/** Whether no article, quantity or adjective leads the word, as one would lead a thing. */
function isBare({ tokens }: Passage, at: number): boolean {
  const [earlier, before] = [tokens[at - 2], tokens[at - 1]];
  if (!before) return true;
  if (LEADS_THING.test(before.key)) return false;
  if (before.class === 'grammar' || !before.class) return true;
  return (
    !/^(?:an?|the|\d.*)$/.test(earlier?.key ?? '') && !/^(?:Adjective|Noun|Singular)$/.test(lexicon().tagOf(before.key))
  );
}

/** `He`, `So` and `An` are names in a label such as `An Nguyen`. */
function isShortName({ key }: Token): boolean {
  return /^(?:an|so|do|he|my|can|son|soo|ma|na|mi|ye|una|hai|good)$/.test(key);
}

/** A roster has Will and May, so such a word still needs some sign of being used as a name. */
function rosterWorth(token: Token, cue: Cue): number {
  if (token.class === 'word') return token.capital ? 2 : cue.strength >= 2 || cue.present ? cue.strength : 0;
  return token.capital || cue.strength >= 2 || (cue.strength > 0 && token.class !== 'public') ? 1 : 0;
}

function inRosterName(tokens: Token[], at: number, roster: Roster | undefined): boolean {
  return [at - 1, at].some((first) => {
    const [a, b] = [tokens[first], tokens[first + 1]];
    if (!a || !b || !roster?.pairs.has(`${a.key} ${b.key}`)) return false;
    // "you will mark it" is not Will Mark.
    return b.capital || !isOrdinaryWord(a) || !isOrdinaryWord(b);
  });
}

/** `ABC`, the `xy` of `3xy`, or a variable beside an operator. */
function isSymbol({ tokens }: Passage, at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!token) return false;
  if (/^[A-Z]{2,5}$/.test(token.text) && token.class !== 'name') return true;
  return (
    (/\d$/.test(before?.key ?? '') && !token.capital && (token.class !== 'name' || after?.key !== '?')) ||
    /^[=+*/^\\]$/.test(before?.key ?? '') ||
    /^[=+*/^]$/.test(after?.key ?? '') ||
    (after?.key === '(' && after.start === token.end && !token.capital)
  );
}
