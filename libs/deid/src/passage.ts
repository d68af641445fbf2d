import type { Find, Span } from './span';
import { lexicon, type WordClass } from './words/lexicon';

export interface Token {
  text: string;
  /** For a word, what `keyOf` gives. Otherwise the text, with `'` for any apostrophe. */
  key: string;
  start: number;
  end: number;
  /** Null for a number, a mark or an ending such as `'s`. */
  class: WordClass | null;
  /** Written with a capital where a sentence does not call for one. */
  capital: boolean;
  sentence: Sentence;
}

export interface Sentence {
  /** Its tokens' keys, with a space before and after each. */
  keys: string;
  /** Part of a word problem, whose people, places and dates are made up. */
  story: boolean;
}

/** One text to clean: a turn, a speaker's label, a part of an enrichment or a note. */
export interface Passage extends Pick<Span, 'field' | 'index'> {
  text: string;
  byStudent: boolean;
  tokens: Token[];
  sentences: Sentence[];
}

export type Source = Omit<Passage, 'tokens' | 'sentences'>;

const ENDING = String.raw`['’](?:s|ll|d|ve|re|m)(?!\p{L})`;
const TOKEN = new RegExp(
  String.raw`\[[A-Z_ ]{3,30}[\]:]|(?<=\p{L})${ENDING}|(\p{L}(?:[\p{L}\p{M}]|(?!${ENDING}|['’]S\b)['’](?=\p{L})){0,63})|\d{1,64}(?:[.,]\d{1,64}){0,8}|\n|\S`,
  'gu',
);
const ABBREVIATION = /^(?:mr|mrs|ms|mx|dr|prof|st|sr|sra|mt)$/;
/** Speech with no punctuation is cut into sentences of this many tokens, which bounds the work of each rule. */
const LONGEST_SENTENCE = 120;

/** One spelling for a word in any letter case, with or without accents and apostrophes. */
export function keyOf(word: string): string {
  const lower = word.toLowerCase();
  return /^[a-z]*$/.test(lower) ? lower : lower.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
}

export function readPassages(sources: Source[]): Passage[] {
  const classes = new Map<string, WordClass>();
  const classOf = (key: string): WordClass => {
    const found = classes.get(key) ?? lexicon().classOf(key);
    classes.set(key, found);
    return found;
  };
  return sources.map((source) => readPassage(source, classOf));
}

function readPassage(source: Source, classOf: (key: string) => WordClass): Passage {
  const tokens: Token[] = [];
  const sentences: Sentence[] = [];
  let sentence: Sentence | undefined;
  let length = 0;
  let opening = true;
  for (const { 0: text, 1: word, index: start } of source.text.matchAll(TOKEN)) {
    if (!sentence) {
      sentences.push((sentence = { keys: ' ', story: false }));
      length = 0;
    }
    const previous = tokens.at(-1);
    // The full stop of `Ms.` ends nothing, and rules are simpler without it.
    if (text === '.' && ABBREVIATION.test(previous?.key ?? '')) continue;
    const key = word ? keyOf(word) : text.replace('’', "'");
    const capital = !opening && /^\p{Lu}.*\p{Ll}/u.test(text);
    tokens.push({ text, key, start, end: start + text.length, class: word ? classOf(key) : null, capital, sentence });
    sentence.keys += `${key} `;
    const ends = /^[.!?\n]$/.test(text) && !(text === '.' && /^\p{Lu}$/u.test(previous?.text ?? '') && length > 1 && /^(?:mr|mrs|ms|dr)$/.test(tokens.at(-3)?.key ?? ''));
    opening = ends || /^["“:]$|^\[./.test(text) || (opening && !word && !/\d/.test(text));
    if (ends || ++length >= LONGEST_SENTENCE) sentence = undefined;
  }
  return { ...source, tokens, sentences };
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
  for (const token of tokens.slice(at + 1, at + 7)) keys += `${token.key} `;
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
export function* matchesOf(passage: Passage, pattern: RegExp): Generator<Match> {
  for (const match of passage.text.matchAll(pattern)) {
    const [start, end] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
    const at = tokenAt(passage, start);
    const sentence = passage.tokens[at]?.sentence;
    if (!sentence) continue;
    const after = keysAfter(passage, tokenAt(passage, end - 1));
    yield { start, end, text: passage.text.slice(start, end), before: keysBefore(passage, at), after, sentence };
  }
}
