import type { InputFile } from '@tutorgauge/domain';
import { readDelimitedHeader, readDelimitedRows } from './delimited';
import { pickBestHeader, checkHeader, fits, matchHeader, type Columns, type Header, type RawRow } from './header';
import { readJsonRecords, type JsonRecord } from './json-records';
import { readJsonTable } from './json-table';
import { LIMITS } from './limits';
import { detectFormat, type Format } from './peek';
import { errorAt, type Place } from './place';
import { readSheets } from './workbook';

/** Trimmed text by our name for the column. A blank cell is `''`; a column that the file lacks is absent. */
export type Cells<C extends Columns> = { [Name in keyof C]?: string } & {
  [Name in keyof C as C[Name] extends { required: true } ? Name : never]: string;
};

export interface TableRow<C extends Columns> extends Place {
  cells: Cells<C>;
}

/** Rows that share a header. */
interface Batch {
  header: Header;
  rows: RawRow[];
  sheet?: string;
}

/** Leaves out empty rows, ruled lines, and the header, which joined files repeat. */
function keepFilled(header: Header, rows: RawRow[]): RawRow[] {
  const names = header.values.map((name) => name.trim());
  return rows.filter(
    ({ values }) =>
      !values.every((value) => /^\s*(?:[-=]{3,}\s*)?$/.test(value)) &&
      !names.every((name, position) => name === values[position]?.trim()),
  );
}

type Layouts = readonly [Columns, ...Columns[]];

/** The rows under the header of the first layout that fits. If none does, the error is about the first. */
async function* readBatches(file: InputFile, format: Format, layouts: Layouts): AsyncGenerator<Batch> {
  if (format === 'docx') throw errorAt(file, undefined, 'it is a Word document. Save the table as CSV or xlsx.');
  if (format === 'text') {
    const headers = await Promise.all(layouts.map((columns) => readDelimitedHeader(file, columns)));
    const header = headers.find(fits) ?? headers[0];
    checkHeader(file, header, layouts[0]);
    for await (const rows of readDelimitedRows(file, header)) yield { header, rows: keepFilled(header, rows) };
    return;
  }
  const sheets = await readSheets(file);
  const headed = layouts.map((columns) =>
    sheets.flatMap(({ name, rows }) => {
      const header = pickBestHeader(rows.slice(0, LIMITS.rowsAboveHeader + 1).map((row) => matchHeader(row, columns)));
      return header ? [{ ...header, name, rows }] : [];
    }),
  );
  const tables = headed.find((headers) => headers.some(fits))?.filter(fits) ?? [];
  if (tables.length === 0) checkHeader(file, pickBestHeader(headed[0] ?? []), layouts[0]);
  for (const header of tables) {
    const sheet = tables.length > 1 ? header.name : undefined;
    checkHeader(file, { ...header, sheet }, layouts[0]);
    yield { header, rows: keepFilled(header, header.rows.slice(header.line)), sheet };
  }
}

/** The rows of a CSV, TSV, xlsx, JSON or JSON Lines table. Every sheet that has the required columns is read. */
export async function* readTable<const C extends Columns>(file: InputFile, columns: C): AsyncGenerator<TableRow<C>> {
  const format = await detectFormat(file);
  if (format === 'json') return yield* readJsonTable(file, columns) as AsyncGenerator<TableRow<C>, void>;
  for await (const { header, rows, sheet } of readBatches(file, format, [columns])) {
    const positions = [...header.positions];
    for (const { line, values } of rows) {
      const cells: Record<string, string> = {};
      for (const [name, position] of positions) cells[name] = values[position]?.trim() ?? '';
      yield (sheet === undefined ? { line, cells } : { line, sheet, cells }) as TableRow<C>;
    }
  }
}

/** A file's JSON records, or its rows as objects with every column, in batches. */
export async function* readRecords(file: InputFile, layouts: Layouts): AsyncGenerator<(JsonRecord & Place)[]> {
  const format = await detectFormat(file);
  if (format === 'json') {
    for await (const record of readJsonRecords(file)) yield [record];
    return;
  }
  for await (const { header, rows, sheet } of readBatches(file, format, layouts)) {
    const names = [...header.values.map((name) => name.trim()).entries()].filter(([, name]) => name);
    yield rows.map(({ line, values }) => {
      const value: Record<string, string> = {};
      for (const [position, name] of names) value[name] = values[position]?.trim() ?? '';
      return { line, sheet, value };
    });
  }
}
