import { buffer } from 'node:stream/consumers';
import { InputError, type InputFile } from '@tutorgauge/domain';
import { checkTextLength, errorAt, peek, readTable } from '@tutorgauge/readers';
import { normalizeWord } from './passage';
import { listNameForms } from './names/caseless-names';
import { decodeText } from './text-file';
import { CASELESS_RUN, hasCaseless } from './words/scripts';

/** Names known to be real, held for look-up in constant time. */
export interface Roster {
  /** The number of names that were read. */
  size: number;
  /** Every word of every name. */
  words: ReadonlySet<string>;
  /** A word of a name, a space and another word of the same name. */
  pairs: ReadonlySet<string>;
  /** The forms of its names in scripts with no capitals. */
  caseless: ReadonlySet<string>;
}

/** A roster with more words than this has most first names, so a word's being on it says little. */
export const TELLING_ROSTER = 2000;
const RUNS = new RegExp(CASELESS_RUN, 'gu');
const LARGEST_FILE_BYTES = 32 * 1024 * 1024;
const MOST_WORDS_IN_A_NAME = 16;

const of = (owners: string[], parts: string[]): string[] =>
  owners.flatMap((owner) => parts.map((part) => `${owner} ${part}`));
const OWNERS = ['', 'student', "student's", 'pupil', 'child', 'learner', 'legal'];
const COLUMNS = {
  name: {
    spellings: [
      ...of(OWNERS, ['name', 'full name', 'names']),
      'student',
      'students',
      'pupil',
      'display name',
      'last, first',
    ],
  },
  'first name': { spellings: of(OWNERS, ['first name', 'first', 'given name', 'forename', 'fname']) },
  'middle name': { spellings: of(OWNERS, ['middle name', 'middle names', 'middle']) },
  'last name': { spellings: of(OWNERS, ['last name', 'last', 'surname', 'family name', 'lname']) },
  nickname: { spellings: ['preferred name', 'preferred first name', 'known as'] },
  tutor: { spellings: ['tutor name', 'tutors'] },
  teacher: { spellings: ['teacher name', 'teachers'] },
  parent: { spellings: ['parent name', 'guardian', 'guardian name', 'parent/guardian'] },
};

/** Reads one name a line (`First Last` or `Last, First`), or a table with columns of names. */
export async function readRoster(file: InputFile): Promise<Roster> {
  if (file.size > LARGEST_FILE_BYTES) {
    throw errorAt(file, undefined, 'it is larger than the limit of 32 MiB for a roster. Keep only the names.');
  }
  const { format } = await peek(file);
  const names = await namesInTable(file).catch((error: unknown) => {
    if (error instanceof InputError && format === 'text') return namesInLines(file, error);
    throw error;
  });
  const roster = { size: 0, words: new Set<string>(), pairs: new Set<string>(), caseless: new Set<string>() };
  for (const { line, name } of names) {
    checkTextLength(file, { line }, 'this name', name);
    const words = (name.replace(/(?<!\S)\S*@\S*/g, '').match(/\p{L}[\p{L}\p{M}'’]+/gu) ?? []).map(normalizeWord);
    if (words.length > MOST_WORDS_IN_A_NAME)
      throw errorAt(file, { line }, 'this is too long for a name. Put one name on each line.');
    const runs = hasCaseless(name) ? (name.match(RUNS) ?? []) : [];
    if (words.length > 0 || runs.length > 0) roster.size++;
    const { full, short } = listNameForms(runs);
    for (const form of names.length > TELLING_ROSTER ? full : [...full, ...short]) roster.caseless.add(form);
    for (const word of words) {
      roster.words.add(word);
      for (const other of words) if (other !== word) roster.pairs.add(`${word} ${other}`);
    }
  }
  if (roster.size === 0) throw errorAt(file, undefined, 'it holds no names. Put one name on each line.');
  return roster;
}

interface Entry {
  line: number;
  name: string;
}

async function namesInTable(file: InputFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const { line, cells } of readTable(file, COLUMNS)) {
    const { tutor, teacher, parent, ...parts } = cells;
    for (const name of [Object.values(parts).join(' '), tutor, teacher, parent]) if (name) entries.push({ line, name });
  }
  return entries;
}

/**
 * Reads one name a line. `tableError` says why the file is not a table of names, and is thrown if it is not a list
 * either.
 */
async function namesInLines(file: InputFile, tableError: InputError): Promise<Entry[]> {
  const text = decodeText(await buffer(file.open()));
  const lines = text.split(/\r\n?|\n/);
  const isTableRow = (line: string): boolean =>
    line.split(/[,;\t|]/).filter((cell) => /[\p{L}\d]/u.test(cell) && !/^\W*(?:jr|sr|ii|iii)\W*$/i.test(cell)).length >
    2;
  if (text.includes('\uFFFD') || lines.some(isTableRow)) throw tableError;
  return lines
    .map((name, at) => ({ line: at + 1, name }))
    .filter(({ name }) => !/^\W*(?:(?:student|full) )?names?\W*$/i.test(name));
}
