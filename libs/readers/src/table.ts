import type { InputFile } from '@tutorgauge/domain';
import { delimitedHeaderOf, delimitedRowsOf } from './delimited';
import { bestOf, checkHeader, fits, headerOf, type Columns, type Header, type RawRow } from './header';
import { jsonTableOf } from './json-table';
import { LIMITS } from './limits';
import { formatOf } from './peek';
import { errorAt, type Place } from './place';
import { sheetsOf } from './workbook';

/** Trimmed text by our name for the column. A blank cell is `''`; a column that the file lacks is absent. */
export type Cells<C extends Columns> = { [Name in keyof C]?: string } & {
  [Name in keyof C as C[Name] extends { required: true } ? Name : never]: string;
};

export interface TableRow<C extends Columns> extends Place {
  cells: Cells<C>;
  /** For rows that a JSON record wraps: which record, counted from 1. */
  wrapper?: number;
}

type Row = Place & { cells: Record<string, string>; wrapper?: number };

/** Leaves out empty rows, ruled lines, and the header, which joined files repeat. */
function rowsUnder(header: Header, rows: RawRow[], sheet?: string): Row[] {
  const positions = [...header.positions];
  const names = header.values.map((name) => name.trim());
  const kept: Row[] = [];
  for (const { line, values } of rows) {
    if (values.every((value) => /^\s*(?:[-=]{3,}\s*)?$/.test(value))) continue;
    if (names.every((name, position) => name === values[position]?.trim())) continue;
    const cells: Record<string, string> = {};
    for (const [name, position] of positions) cells[name] = values[position]?.trim() ?? '';
    kept.push(sheet === undefined ? { line, cells } : { line, sheet, cells });
  }
  return kept;
}

async function* batchesOf(file: InputFile, columns: Columns): AsyncGenerator<Row[]> {
  const format = await formatOf(file);
  if (format === 'docx') throw errorAt(file, undefined, 'it is a Word document. Save the table as CSV or xlsx.');
  if (format === 'json') {
    for await (const row of jsonTableOf(file, columns)) yield [row];
  } else if (format === 'text') {
    const header = await delimitedHeaderOf(file, columns);
    checkHeader(file, header, columns);
    for await (const rows of delimitedRowsOf(file, header)) yield rowsUnder(header, rows);
  } else {
    const sheets = (await sheetsOf(file)).flatMap(({ name, rows }) => {
      const header = bestOf(rows.slice(0, LIMITS.rowsAboveHeader + 1).map((row) => headerOf(row, columns)));
      return header ? [{ ...header, name, rows }] : [];
    });
    const tables = sheets.filter(fits);
    if (tables.length === 0) checkHeader(file, bestOf(sheets), columns);
    for (const table of tables) {
      const sheet = tables.length > 1 ? table.name : undefined;
      checkHeader(file, { ...table, sheet }, columns);
      yield rowsUnder(table, table.rows.slice(table.line), sheet);
    }
  }
}

/** The rows of a CSV, TSV, xlsx, JSON or JSON Lines table. Every sheet that has the required columns is read. */
export async function* readTable<const C extends Columns>(file: InputFile, columns: C): AsyncGenerator<TableRow<C>> {
  for await (const rows of batchesOf(file, columns)) for (const row of rows) yield row as TableRow<C>;
}
