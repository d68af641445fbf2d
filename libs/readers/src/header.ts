import type { InputFile } from '@tutorgauge/domain';
import { errorAt, quoted, type Place } from './place';

/**
 * Our name for each column, and how files spell it. Where a file has several spellings, the earliest listed wins.
 * A header that comes twice is refused, unless the column `mayRepeat`: then the first is read.
 */
export type Columns = Record<string, { spellings: readonly string[]; required?: boolean; mayRepeat?: boolean }>;

/** A row as the file has it. */
export interface RawRow extends Place {
  values: string[];
}

export interface Header extends RawRow {
  /** The position of each of our columns that the row names. */
  positions: Map<string, number>;
  missing: string[];
}

/** A header without its case, spacing and punctuation. */
export function normalizeHeader(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function matchHeader(row: RawRow, columns: Columns): Header {
  const keys = row.values.map(normalizeHeader);
  const positions = new Map<string, number>();
  const taken = new Set<number>();
  for (const [name, { spellings }] of Object.entries(columns)) {
    const position = [...spellings, name]
      .map((spelling) => keys.findIndex((key) => key !== '' && key === normalizeHeader(spelling)))
      .find((found) => found >= 0 && !taken.has(found));
    if (position === undefined) continue;
    positions.set(name, position);
    taken.add(position);
  }
  const missing = Object.keys(columns).filter((name) => columns[name]?.required && !positions.has(name));
  return { ...row, positions, missing };
}

const filled = (row: RawRow): string[] => row.values.map((value) => value.trim()).filter(Boolean);

/** Of the rows that could be the header, the one that names most of our columns, then the earliest. */
export function pickBestHeader<H extends Header>(candidates: H[]): H | undefined {
  const rows = candidates.filter((row) => filled(row).length > 0);
  // Where nothing matches, the message should list a row of headers rather than a title.
  const isTitle = (row: H): number => Number(filled(row).length < 2 && row.missing.length > 0);
  return rows.sort(
    (a, b) =>
      a.missing.length - b.missing.length ||
      b.positions.size - a.positions.size ||
      isTitle(a) - isTitle(b) ||
      a.line - b.line ||
      b.values.length - a.values.length,
  )[0];
}

export function fits(header: Header | undefined): boolean {
  return header !== undefined && header.missing.length === 0 && header.positions.size > 0;
}

export function describeMissing(header: Header, columns: Columns): string {
  const wanted = (header.missing.length > 0 ? header.missing : Object.keys(columns)).map(
    (name) =>
      `no column for ${name} (accepted: ${[...new Set([...(columns[name]?.spellings ?? []), name])].join(', ')})`,
  );
  const found = `The headers found are ${quoted(filled(header)) || 'none'}`;
  return `there is ${wanted.join(' and ')}. ${found}. Rename or add a column.`;
}

export function checkHeader(file: InputFile, header: Header | undefined, columns: Columns): asserts header {
  if (!header) throw errorAt(file, undefined, 'it is empty, and should hold a table with a header row.');
  if (!fits(header)) throw errorAt(file, header, describeMissing(header, columns));
  const keys = header.values.map(normalizeHeader);
  for (const [name, position] of header.positions) {
    if (columns[name]?.mayRepeat) continue;
    const same = header.values.filter((_, other) => keys[other] === keys[position]);
    if (same.length > 1) throw errorAt(file, header, `the headers ${quoted(same)} are alike. Rename all but one.`);
  }
}
