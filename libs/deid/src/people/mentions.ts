import { isOrdinaryWord, keysBefore, type Passage, type Token } from '../passage';
import { type Roster, TELLING_ROSTER } from '../roster';
import type { Find } from '../span';
import { isMaths } from '../word-problems';
import { lexicon, type WordClass } from '../words/lexicon';
import { BARE_NAMES, LESSON_WORDS, toWordSet, WORD_NAMES } from '../words/vocabulary';
import { cueAt } from './cues';
import type { Cue } from './place';
import { isBare, standsAlone, standsAsName, standsAsPerson } from './standing';
import { isOnlyWord, opensInstruction } from './stray-capitals';

/** A word that may be a name, with the evidence at its own place. */
export interface Mention {
  passage: Passage;
  at: number;
  token: Token;
  cue: Cue;
  score: number;
  /** An everyday word in lower case. Its cue is read only if the word proves to be someone's name. */
  plain: boolean;
}

/** What holds for every word of a passage. */
interface PassageContext extends ReturnType<typeof measureWritingStyle> {
  passage: Passage;
  roster: Roster | undefined;
  askedName: boolean;
  answers: Token[];
}

/** The score from which a word is taken for a name. */
export const ENOUGH = 3;
export const CERTAIN = 9;

/** The score for each class of word, and what a capital adds to that score. */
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
  toWordSet(`tutor teacher student students pupil learner speaker participant guest host user assistant instructor
  mentor coach parent child unknown unidentified system bot ai ss st stu tchr ta interviewer facilitator group room ipad
  iphone phone laptop galaxy zoom math maths multiple human model agent tutee educator observer male female phd jr`);
const NO_REPLY = toWordSet('guess pardon secret private skip pass hold hang stop help coming loading');
const SHORT_NAMES = toWordSet('an so do he my can son soo ma na mi ye una hai good');
const SPANISH = toWordSet('que el la los las es por para con una si');
const NAME_POSITION =
  toWordSet(`is 's : name names called named mr mrs ms mx dr miss mister prof professor coach principal
  nurse officer pastor doctor teacher me by as`);

/** The words of a passage that could be names, outside the details that were found in it. */
export function mentionsIn(
  passage: Passage,
  details: Find[],
  roster: Roster | undefined,
  { askedName, answers }: Pick<PassageContext, 'askedName' | 'answers'>,
): Mention[] {
  const setting = { passage, roster, askedName, answers, ...measureWritingStyle(passage.tokens) };
  const mentions: Mention[] = [];
  let next = 0;
  passage.tokens.forEach((token, at) => {
    if (!token.class) return;
    while (next < details.length && (details[next]?.end ?? 0) <= token.start) next++;
    if (next < details.length && (details[next]?.start ?? 0) < token.end) return;
    const mention = findMention(token, at, setting);
    if (mention) mentions.push(mention);
  });
  return mentions;
}

function findMention(token: Token, at: number, setting: PassageContext): Mention | undefined {
  const { passage, roster } = setting;
  if (passage.field === 'speaker') return inLabel(token, at, passage);
  const joined = passage.text.charAt(token.end) === '-' || passage.text.charAt(token.start - 1) === '-';
  if (token.class === 'grammar')
    return token.capital || joined || isShortName(token) ? ofGrammar(token, at, passage, joined) : undefined;
  const plain =
    token.class === 'word' &&
    !token.capital &&
    !setting.askedName &&
    !roster?.words.has(token.key) &&
    !(at > 0 && NAME_POSITION.has(passage.tokens[at - 1]?.key ?? ''));
  if (!plain) return weighed(token, at, setting);
  return { passage, at, token, cue: { strength: 0 }, score: joined && endsJoinedName(passage, at) ? ENOUGH : 0, plain };
}

function inLabel(token: Token, at: number, passage: Passage): Mention | undefined {
  const isName =
    token.class === 'grammar'
      ? isShortName(token) && !/he\W{1,3}(?:him|they)/i.test(passage.text.slice(token.start, token.end + 8))
      : !ROLE_WORDS.has(token.key);
  if (!isName) return undefined;
  return { passage, at, token, cue: { strength: 3, present: true }, score: CERTAIN, plain: false };
}

function ofGrammar(token: Token, at: number, passage: Passage, joined: boolean): Mention | undefined {
  const next = passage.tokens[at + 1];
  // "my name is ye jin"
  const marked =
    token.capital ||
    (isShortName(token) &&
      token.key !== 'an' &&
      token.key !== 'so' &&
      (next?.class === 'name' || next?.class === 'unknown'));
  if (marked && / (?:mr|mrs|ms|dr|name is) $/.test(keysBefore(passage, at)) && lexicon().isListedName(token.key))
    return { passage, at, token, cue: { strength: 3 }, score: CERTAIN, plain: false };
  // The `soo` of `soo-jin` goes if the other half does, and so does the `Do` of `Anh Do`.
  const closes = isShortName(token) && !next?.class && (token.capital || / name (?:is|'s) /.test(token.sentence.keys));
  return joined || closes ? { passage, at, token, cue: { strength: -2 }, score: -CERTAIN, plain: false } : undefined;
}

function weighed(token: Token, at: number, setting: PassageContext): Mention {
  const { passage, roster, askedName, answers, length, heading, foreign } = setting;
  const { tokens } = passage;
  const listed = roster?.words.has(token.key) ?? false;
  const cue: Cue = (askedName && length <= 4 ? asReply(token, passage) : undefined) ?? cueAt(passage, at);
  if (cue.strength === 0 && !cue.verb && standsAsPerson(passage, at) && !isMaths(token.sentence)) cue.strength = 1;
  const [spelling] = WORTH[token.class ?? 'grammar'];
  let score =
    spelling + cue.strength + (token.capital && !heading && !opensInstruction(passage, at) ? capitalWorth(token) : 0);

  if (cue.strength === 0 && !cue.verb && standsAlone(passage, at) && !isMaths(token.sentence)) score++;
  if (
    token.class === 'mostly-word' &&
    cue.strength === 1 &&
    (BARE_NAMES.has(token.key) ||
      (!lexicon().isBasicWord(token.key) &&
        ((cue.present && !passage.byStudent) || /ed$/.test(tokens[at + 1]?.key ?? '')))) &&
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
  if (passage.byStudent && cue.strength < 2 && !cue.present && isLikelySlip(passage, at)) score--;
  if (cue.strength === 1 && token.class === 'misspelt' && opensFullName(token, tokens[at + 1])) score++;
  if (endsJoinedName(passage, at)) score = Math.max(score, ENOUGH);
  if (listed) score += isOrdinaryWord(token) ? rosterWorth(token, cue) : ENOUGH;
  else if (cue.strength < 2 && (isSymbol(passage, at) || (foreign && !token.capital && token.class !== 'name')))
    score -= 2;
  if (listed && isOrdinaryWord(token) && standsAsName(passage, at, cue, (roster?.words.size ?? 0) <= TELLING_ROSTER))
    score = Math.max(score, ENOUGH);
  // On a roster, only an everyday word can be an answer.
  if (answers.includes(token) && (!listed || token.class === 'word' || token.class === 'mostly-word'))
    score = Math.min(score, ENOUGH - 1);
  if (listed && inRosterName(tokens, at, roster)) score = CERTAIN;
  return { passage, at, token, cue, score, plain: false };
}

/** In a short reply to a question about a name. An everyday word must be the whole of it: "Pip", not "wait a sec". */
function asReply(token: Token, { tokens }: Passage): Cue | undefined {
  if (NO_REPLY.has(token.key)) return undefined;
  if (token.class !== 'word') return { strength: 2, present: true };
  const alone = tokens.every((other) => other === token || !other.class || other.class === 'grammar');
  const led = tokens.some(({ key }) => /^(?:a|an|the|my|not|dont|cant|i|you)$/.test(key));
  const fits = token.capital || (alone && !led && !LESSON_WORDS.has(token.key));
  return fits && (token.capital || !isOnlyWord(token)) ? { strength: 3, present: true } : undefined;
}

/** The number of words. In a heading every word has a capital, and in another language every word is unknown. */
function measureWritingStyle(tokens: Token[]): { length: number; heading: boolean; foreign: boolean } {
  let [length, capitals, strange] = [0, 0, 0];
  const spanish = new Set<string>();
  for (const token of tokens) {
    if (!token.class) continue;
    length++;
    if (token.class === 'unknown' || token.class === 'misspelt') strange++;
    else if (token.capital && (token.class === 'word' || token.class === 'grammar')) capitals++;
    if (SPANISH.has(token.key)) spanish.add(token.key);
  }
  const foreign = spanish.size > 2 || (length > (spanish.size > 0 ? 2 : 4) && strange > length * 0.4);
  return { length, heading: capitals > length / 2, foreign };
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

function isLikelySlip({ tokens }: Passage, at: number): boolean {
  const token = tokens[at];
  if (
    token?.class !== 'unknown' ||
    token.capital ||
    /^(?:with|from|and|under|than|to)$/.test(tokens[at - 1]?.key ?? '')
  )
    return false;
  return lexicon().isSlip(token.key);
}

/** What a capital adds. It says more of a rare word that is a surname too, such as `Meek`, than of most words. */
function capitalWorth(token: Token): number {
  if (isOnlyWord(token)) return 0;
  const rare =
    token.class === 'word' &&
    lexicon().isListedName(token.key) &&
    !lexicon().isBasicWord(token.key) &&
    !LESSON_WORDS.has(token.key);
  return rare ? 2 : WORTH[token.class ?? 'grammar'][1];
}

/** In `ng wai`, either word could be a typing slip, but two in a row are more likely a full name. */
function opensFullName(token: Token, next: Token | undefined): boolean {
  return (
    next !== undefined &&
    !isOrdinaryWord(next) &&
    [token, next].every(({ key }) => lexicon().isListedName(key) && !lexicon().isSlip(key))
  );
}

/** `He`, `So` and `An` are names in a label such as `An Nguyen`. */
function isShortName({ key }: Token): boolean {
  return SHORT_NAMES.has(key);
}

/** A roster has Will and May, so such a word still needs some sign of being used as a name. */
function rosterWorth(token: Token, cue: Cue): number {
  if (token.class === 'word') return token.capital ? 2 : cue.strength >= 2 || cue.present ? cue.strength : 0;
  // "price is bigger": such a noun opens a sentence with no article too.
  const noun =
    token.class === 'mostly-word' &&
    lexicon().isBasicWord(token.key) &&
    !WORD_NAMES.has(token.key) &&
    !BARE_NAMES.has(token.key);
  const hinted = cue.strength > 0 && token.class !== 'public' && (!noun || cue.present);
  return token.capital || cue.strength >= 2 || hinted ? 1 : 0;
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
