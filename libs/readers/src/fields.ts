import { jsonrepair } from 'jsonrepair';
import { matchHeader, type Columns } from './header';
import { isObject } from './json';
import { LIMITS } from './limits';
import { quoted } from './place';

export type Fields = Record<string, unknown>;

/** Makes an error that names the record's file and line. */
export type Fail = (problem: string) => Error;

export const spellings = (list: string): { spellings: string[] } => ({ spellings: list.split(/\s+/) });

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeper(member, levels - 1));
}

/** The objects that a cell holds as JSON, or as pandas writes them, with single quotes. Anything else is returned as it is. */
export function parseEmbedded(value: unknown): unknown {
  const quote = typeof value === 'string' && /^[[\s]{0,40}\{\s{0,40}(["'])/.exec(value)?.[1];
  if (!quote) return value;
  try {
    const parsed: unknown = JSON.parse(quote === '"' ? value : jsonrepair(value));
    return nestsDeeper(parsed, LIMITS.jsonNesting) ? value : parsed;
  } catch {
    return value;
  }
}

/** MongoDB and Firestore export an id or a time as an object. */
function unbox(value: unknown): unknown {
  return isObject(value) ? (value.$oid ?? value.$date ?? value._seconds ?? value) : value;
}

/** A record's plain values by dotted path. A list of plain values is joined, and a list of objects is left out. */
export function flatten(record: Fields, omitted: (key: string) => boolean, into: Fields = {}, prefix = ''): Fields {
  for (const key in record) {
    if (omitted(key)) continue;
    const value = unbox(parseEmbedded(record[key]));
    if (isObject(value)) flatten(value, omitted, into, `${prefix}${key}.`);
    else if (!Array.isArray(value)) into[prefix + key] = value;
    else if (value.every((member) => typeof member !== 'object')) into[prefix + key] = value.join(', ');
  }
  return into;
}

/** Trimmed text, which is empty for anything but a string, a number or a boolean. */
export function toText(value: unknown): string {
  const plain = unbox(value);
  if (typeof plain === 'string') return plain.trim();
  return typeof plain === 'number' || typeof plain === 'boolean' ? String(plain) : '';
}

/** A record's values that are not blank, as text by dotted path. */
export function readFields(record: Fields): Record<string, string> {
  const texts = Object.entries(flatten(record, () => false)).map(([path, value]) => [path, toText(value)] as const);
  return Object.fromEntries(texts.filter(([, text]) => text));
}

export function readCell(record: Fields, key: string, fail: Fail): string {
  if (Number.isInteger(record[key]) && !Number.isSafeInteger(record[key])) {
    throw fail(`${quoted([key])} is too long a number to read exactly. Put it in quotes.`);
  }
  return toText(record[key]);
}

const REMEMBERED_SHAPES = 200;

/** Finds a record's key for each column. A log has few shapes of record, so each is matched once. */
export function keyFinder<C extends Columns>(
  columns: C,
  rename = (key: string): string => key,
): (record: Fields) => { [Name in keyof C]?: string } {
  const known = new Map<string, { [Name in keyof C]?: string }>();
  let last: { keys: string[]; found: { [Name in keyof C]?: string } } | undefined;
  return (record) => {
    const keys = Object.keys(record);
    if (last?.keys.length === keys.length && last.keys.every((key, at) => key === keys[at])) return last.found;
    const shape = keys.join('\0');
    let found = known.get(shape);
    if (!found) {
      // A key that has the name itself comes before one that was renamed to it.
      const sorted = keys.toSorted((a, b) => Number(rename(a) !== a) - Number(rename(b) !== b));
      const { positions } = matchHeader({ line: 0, values: sorted.map(rename) }, columns);
      found = Object.fromEntries([...positions].map(([name, at]) => [name, sorted[at]])) as {
        [Name in keyof C]: string;
      };
      if (known.size === REMEMBERED_SHAPES) known.clear();
      if (shape.length < 10_000) known.set(shape, found);
    }
    last = { keys, found };
    return found;
  };
}
