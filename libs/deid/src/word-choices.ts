import { buffer } from 'node:stream/consumers';
import { WORD_CHOICE_LIMITS, type InputFile, type WordChoices } from '@tutorgauge/domain';
import { errorAt } from '@tutorgauge/readers';
import { type Find, merged } from './span';
import { decodeText } from './text-file';
import { hasCaseless } from './words/scripts';

const LARGEST_FILE_BYTES = 4 * 1024 * 1024;

type Choice = 'keep' | 'replace';

interface Index {
  choices: Map<string, Choice>;
  /** Every start of an entry, so that a search stops as soon as nothing can match. */
  prefixes: Set<string>;
}

const indexes = new WeakMap<WordChoices, Index>();
const LINE = /^(?:(keep|replace)\s*[:,;\t]\s*)?(.*?)(?:\s*[,;\t]\s*(keep|replace))?$/i;

/** Reads one word or phrase a line, to be kept. A line that starts with `replace:` names one to be replaced. */
export async function readWordChoices(file: InputFile): Promise<WordChoices> {
  const { entries, characters } = WORD_CHOICE_LIMITS;
  if (file.size > LARGEST_FILE_BYTES)
    throw errorAt(file, undefined, 'it is larger than the limit of 4 MiB for a list of words.');
  const text = decodeText(await buffer(file.open()));
  if (/[\0\uFFFD]/.test(text)) throw errorAt(file, undefined, 'it is not UTF-8 text. Save it so, one word a line.');
  const words = { keep: [] as string[], replace: [] as string[] };
  text.split(/\r\n?|\n/).forEach((raw, at) => {
    const refuse = (fault: string): never => {
      throw errorAt(file, { line: at + 1 }, `${fault} Put one word or phrase on each line, as WORD or replace: WORD.`);
    };
    if (raw.startsWith('#')) return;
    if (raw.length > characters) refuse(`this is longer than ${characters} characters.`);
    const [, before, word = '', after] = LINE.exec(raw.replaceAll('"', '').replace(/^[\s,;]+|[\s,;]+$/g, '')) ?? [];
    if (/[,;\t]/.test(word) && !/\d/.test(word)) refuse('this has several cells.');
    if (word) words[(before ?? after)?.toLowerCase() === 'replace' ? 'replace' : 'keep'].push(word);
  });
  if (words.keep.length + words.replace.length > entries)
    throw errorAt(file, undefined, `it has more than the limit of ${entries} entries. List names in a roster.`);
  return words;
}

/** The finds of a text once the choices are applied. A kept word spares no longer find that holds it, such as a link. */
export function applyChoices(text: string, finds: Find[], words: WordChoices): Find[] {
  const index = indexes.get(words) ?? buildIndex(words);
  indexes.set(words, index);
  if (index.choices.size === 0) return finds;
  const folded = foldWord(text);
  const kept = new Uint8Array(text.length);
  const added: Find[] = [];
  for (const { start, end, choice } of findEntries(folded, index)) {
    if (choice === 'keep') kept.fill(1, start, end);
    else added.push({ start, end, kind: /\p{L}/u.test(text.slice(start, end)) ? 'name' : 'id', rule: 'replace-word' });
  }
  const spare = (find: Find): Find => {
    const { start, end, kind } = find;
    const chosen = index.choices.get(folded.slice(start, end)) === 'keep' || !kept.subarray(start, end).includes(0);
    return chosen ? { start, end, kind, rule: 'keep-word', kept: true } : find;
  };
  return merged([...finds.map(spare), ...added]);
}

function buildIndex(words: WordChoices): Index {
  const index: Index = { choices: new Map(), prefixes: new Set() };
  for (const choice of ['keep', 'replace'] as const) {
    for (const word of words[choice] ?? []) {
      const entry = foldWord(word.trim());
      if (entry) index.choices.set(entry, choice);
      for (let end = 1; end <= entry.length; end++) index.prefixes.add(entry.slice(0, end));
    }
  }
  return index;
}

function* findEntries(text: string, index: Index): Generator<{ start: number; end: number; choice: Choice }> {
  for (let start = 0; start < text.length; start++) {
    if (!index.prefixes.has(text.charAt(start)) || isInsideWord(text, start)) continue;
    for (let end = start + 1; end <= text.length && index.prefixes.has(text.slice(start, end)); end++) {
      const choice = index.choices.get(text.slice(start, end));
      if (choice && !isInsideWord(text, end)) yield { start, end, choice };
    }
  }
}

/** Scripts with no capitals mostly have no spaces either, so a word may start anywhere in them. */
function isInsideWord(text: string, at: number): boolean {
  const around = text.charAt(at - 1) + text.slice(at, at + 2);
  return at > 0 && /^(?:\p{L}\p{L}|\d\d|n't)/u.test(around) && !hasCaseless(around.slice(0, 2));
}

/** Lower case with no accents, and of the same length, so that offsets hold. */
export function foldWord(text: string): string {
  return text
    .replace(/[À-ɏḀ-ỿ’]/g, (letter) => (letter === '’' ? "'" : letter.normalize('NFD').charAt(0)))
    .toLowerCase();
}
