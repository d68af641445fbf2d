import { forEachPaced } from './pacing';
import type { Find, Span } from './span';
import { lexicon, type WordClass } from './words/lexicon';
import { CASELESS, CASELESS_RUN, hasCaseless, isPlain, withoutCaseless } from './words/scripts';
import { slipFinder } from './words/spelling';
import { FOREIGN_GRAMMAR } from './words/vocabulary';

export interface Token {
  text: string;
  /** For a word, what `normalizeWord` gives. Otherwise the text, with `'` for any apostrophe. */
  key: string;
  start: number;
  end: number;
  /** Null for a number, a mark, an ending such as `'s`, or letters of a script with no capitals. */
  class: WordClass | null;
  /** Written with a capital where a sentence does not call for one. */
  capital: boolean;
  /** Between backticks. */
  code: boolean;
  sentence: Sentence;
}

export interface Sentence {
  /** Its tokens' keys, with a space before and after each. */
  keys: string;
  /** Part of a word problem, whose people, places and dates are made up. */
  story: boolean;
  /** Part of a whole problem, with its question, rather than a lone sentence that reads like one. */
  problem: boolean;
}

/** One text to clean: a turn, a speaker's label, a part of an enrichment or a note. */
export interface Passage extends Pick<Span, 'field' | 'index'> {
  text: string;
  /** The text as patterns search it: see `withoutCaseless`. */
  searched: string;
  byStudent: boolean;
  tokens: Token[];
  sentences: Sentence[];
  /** The keys of the question that the other side has just asked, if it is no word problem. */
  asked: string;
  /** Most words have a capital, so a capital says nothing. */
  heading: boolean;
  /** It opens with a capital and ends with a stop, so its writer would give a name a capital too. */
  careful: boolean;
  /** Many of its words are not English. */
  foreign: boolean;
}

export type PassageSource = Pick<Passage, 'field' | 'index' | 'text' | 'byStudent'>;

/** `letter` matches a letter of a word, `inner` also an accent, and `other` any further kind of token. */
function tokenPattern(letter: string, inner: string, other: string, flags: string): RegExp {
  const ending = `['’](?:[sS]|ll|d|ve|re|m)(?!${letter})`;
  return new RegExp(
    String.raw`\[[A-Z_ ]{3,30}[\]:]|(?<=${letter})${ending}|(${letter}(?:${inner}|(?!${ending})['’](?=${letter})){0,63})|\d{1,64}(?:[.,]\d{1,64}){0,8}|\n|${other}\S`,
    flags,
  );
}
const LETTER = String.raw`(?:(?!${CASELESS})\p{L})`;
const TOKEN = tokenPattern(LETTER, String.raw`${LETTER}|\p{M}`, `${CASELESS_RUN}|`, 'gu');
const PLAIN_TOKEN = tokenPattern('[A-Za-z]', '[A-Za-z]', '', 'g');
const STOPS = new Set('.!?\n。！？');
const ABBREVIATION = /^(?:mr|mrs|ms|mx|dr|prof|st|sr|sra|mt)$/;
/** Speech with no punctuation is cut into sentences of this many tokens, which bounds the work of each rule. */
const LONGEST_SENTENCE = 120;

/** One spelling for a word in any letter case, with or without accents and apostrophes. */
export function normalizeWord(word: string): string {
  const lower = word.toLowerCase();
  return /^[a-z]*$/.test(lower) ? lower : lower.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
}

/** The words of one conversation. */
interface Vocabulary {
  /** A cache, so that each spelling is classified once. */
  spellings: Map<string, Spelling>;
  classes: Map<string, WordClass>;
  /** The tokens that are no ordinary word. */
  strange: Token[];
  isKnown: (key: string) => boolean;
}

/** Here `capital` depends only on the spelling, not on the word's place in its sentence. */
type Spelling = Pick<Token, 'key' | 'class' | 'capital'> & { typo: boolean | undefined };

export async function readPassages(sources: PassageSource[], isKnown: Vocabulary['isKnown']): Promise<Passage[]> {
  const vocabulary: Vocabulary = { spellings: new Map(), classes: new Map(), strange: [], isKnown };
  const passages: Passage[] = [];
  await forEachPaced(sources, (source) => passages.push(readPassage(source, vocabulary)));
  const { strange, classes } = vocabulary;
  for (const token of strange) dropOwnersEnding(token, vocabulary);
  markSlips(strange, classes);
  return passages;
}

/** `Tylers` is `Tyler's` without its apostrophe when the conversation has a Tyler. */
function dropOwnersEnding(token: Token, { classes, isKnown }: Vocabulary): void {
  if (!token.text.endsWith('s') || isKnown(token.key) || lexicon().countBirths(token.key) >= 1000) return;
  const key = token.key.slice(0, -1);
  const owner = isKnown(key) ? lexicon().classifyWord(key) : classes.get(key);
  if (!owner?.endsWith('name') && !(owner === 'unknown' && isKnown(key))) return;
  Object.assign(token, { key, class: owner, text: token.text.slice(0, -1), end: token.end - 1 });
}

/** `yeild` is a slip when the conversation has `yield`, however rare that word is elsewhere. */
function markSlips(strange: Token[], classes: ReadonlyMap<string, WordClass>): void {
  const unknown = strange.filter((token) => token.class === 'unknown' && !token.capital && token.key.length > 4);
  if (unknown.length === 0) return;
  const near = slipFinder([...classes.keys()].filter((key) => classes.get(key) === 'word'));
  for (const token of unknown) if (near(token.key).length > 0) token.class = 'misspelt';
}

export function isOrdinaryWord(token: Token): boolean {
  return (
    token.class !== 'name' && token.class !== 'rare-name' && token.class !== 'unknown' && token.class !== 'misspelt'
  );
}

function spell(text: string, isWord: boolean, { spellings, classes }: Vocabulary): Spelling {
  const key = isWord ? normalizeWord(text) : text.replace(/^['’]S?/, (mark) => (mark.length > 1 ? "'s" : "'"));
  const found = isWord ? lexicon().classifyWord(key) : null;
  if (found) classes.set(key, found);
  const spelling = { key, class: found, capital: text !== key && /^\p{Lu}.*\p{Ll}/u.test(text), typo: undefined };
  spellings.set(text, spelling);
  return spelling;
}

function readPassage({ field, index, text: whole, byStudent }: PassageSource, vocabulary: Vocabulary): Passage {
  const tokens: Token[] = [];
  const sentences: Sentence[] = [];
  let sentence: Sentence | undefined;
  /** The keys of the sentence so far. Joining them once is far quicker than adding each to a string. */
  let keys: string[] = [];
  let opening = true;
  let code = false;
  const pattern = isPlain(whole) ? PLAIN_TOKEN : TOKEN;
  for (let match; (match = pattern.exec(whole));) {
    let text = match[0];
    // A tag such as `[STUDENT]` is one token, unless it holds a name.
    if (text.length > 1 && text.startsWith('[') && holdsName(text, vocabulary)) {
      text = '[';
      pattern.lastIndex = match.index + 1;
    }
    if (text === '`' && whole[match.index - 1] !== '`') code = !code && whole.includes('`', match.index + 3);
    if (!sentence) {
      sentences.push((sentence = { keys: '', story: false, problem: false }));
      keys = [''];
    }
    // Drop the full stop of an abbreviation such as `Ms.`: it ends no sentence, and the rules are simpler without it.
    if (text === '.' && ABBREVIATION.test(tokens.at(-1)?.key ?? '')) continue;
    const spelling = vocabulary.spellings.get(text) ?? spell(text, match[1] !== undefined, vocabulary);
    const { key } = spelling;
    const capital: boolean = spelling.capital && !opening;
    // Tutors and transcribers mistype, but seldom spell by ear: `palesa` is no `please`.
    const unheard = spelling.class === 'misspelt' && !byStudent && !(spelling.typo ??= lexicon().isTypo(key));
    const token: Token = {
      text,
      key,
      start: match.index,
      end: pattern.lastIndex,
      class: unheard ? 'unknown' : spelling.class,
      capital,
      code,
      sentence,
    };
    tokens.push(token);
    if (!isOrdinaryWord(token)) vocabulary.strange.push(token);
    keys.push(key);
    const ends = !token.class && STOPS.has(text) && !closesInitial(tokens);
    opening = !token.class && (ends || leavesOpening(text, opening));
    if (!ends && keys.length <= LONGEST_SENTENCE) continue;
    sentence.keys = `${keys.join(' ')} `;
    sentence = undefined;
  }
  if (sentence) sentence.keys = `${keys.join(' ')} `;
  const searched = withoutCaseless(whole);
  const { heading, foreign } = measureStyle(tokens);
  const careful = /^\p{Lu}/u.test(whole) && /[.?!]/.test(whole.slice(-2));
  return { field, index, text: whole, searched, byStudent, tokens, sentences, asked: '', heading, careful, foreign };
}

function holdsName(tag: string, { isKnown }: Vocabulary): boolean {
  const keys = tag.toLowerCase().match(/[a-z]+/g) ?? [];
  return keys.some((key) => isKnown(key) || lexicon().classifyWord(key) === 'name');
}

function measureStyle(tokens: Token[]): Pick<Passage, 'heading' | 'foreign'> {
  let [words, capitals, strange, foreign] = [0, 0, 0, 0];
  for (const token of tokens) {
    if (!token.class) continue;
    words++;
    if (token.class === 'unknown' || token.class === 'misspelt' || token.class === 'rare-name') strange++;
    else if (token.capital && (token.class === 'word' || token.class === 'grammar')) capitals++;
    if (FOREIGN_GRAMMAR.has(token.key)) foreign++;
  }
  return { heading: capitals > words / 2, foreign: foreign > 0 && words > 2 && strange + foreign > words * 0.4 };
}

/** Whether the last token is the stop of `Maya L.` */
function closesInitial(tokens: Token[]): boolean {
  if (tokens.at(-1)?.text !== '.' || !/^\p{Lu}$/u.test(tokens.at(-2)?.text ?? '')) return false;
  return tokens.at(-3)?.class === 'name' || ABBREVIATION.test(tokens.at(-3)?.key ?? '');
}

/** Whether the word after this mark or number would have a capital anyway. */
function leavesOpening(text: string, opening: boolean): boolean {
  return /^["“:]$|^\[./.test(text) || (opening && !/\d/.test(text) && !hasCaseless(text));
}

/** The position of the first token that ends after `offset`. */
export function tokenAt({ tokens }: Passage, offset: number): number {
  let low = 0;
  let high = tokens.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((tokens[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The keys of the few tokens before `at`, each followed by a space. `^` marks the passage's start. */
export function keysBefore({ tokens }: Passage, at: number): string {
  let keys = at <= 7 ? ' ^ ' : ' ';
  for (let i = Math.max(0, at - 7); i < at; i++) keys += `${tokens[i]?.key} `;
  return keys;
}

/** The keys of the few tokens after `at`, each followed by a space. `¶` marks the passage's end. */
export function keysAfter({ tokens }: Passage, at: number): string {
  let keys = '';
  for (let i = at + 1; i < Math.min(at + 7, tokens.length); i++) keys += `${tokens[i]?.key} `;
  return at + 7 >= tokens.length ? `${keys}¶ ` : keys;
}

/** A match of a pattern, and what stands around it. */
export interface Match extends Pick<Find, 'start' | 'end'> {
  text: string;
  before: string;
  after: string;
  sentence: Sentence;
}

/** Every match of a global pattern. One with the `d` flag gives its first group. */
export function findMatches(passage: Passage, pattern: RegExp): Match[] {
  const matches: Match[] = [];
  // `matchAll` copies the pattern on each call, which takes longer than the search.
  for (let match; (match = pattern.exec(passage.searched));) {
    const [start, end] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
    const at = tokenAt(passage, start);
    const sentence = passage.tokens[at]?.sentence;
    if (!sentence) continue;
    const after = keysAfter(passage, tokenAt(passage, end - 1));
    matches.push({
      start,
      end,
      text: passage.text.slice(start, end),
      before: keysBefore(passage, at),
      after,
      sentence,
    });
  }
  return matches;
}
