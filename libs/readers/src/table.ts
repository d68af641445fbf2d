import type { InputFile } from '@tutorgauge/domain';
import { readDelimitedHeader, readDelimitedRows } from './delimited';
import { pickBestHeader, checkHeader, fits, matchHeader, type Columns, type Header, type RawRow } from './header';
import { readJsonTable } from './json-table';
import { LIMITS } from './limits';
import { detectFormat } from './peek';
import { errorAt, type Place } from './place';
import { readSheets } from './workbook';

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

async function* readRowBatches(file: InputFile, columns: Columns): AsyncGenerator<Row[]> {
  const format = await detectFormat(file);
  if (format === 'docx') throw errorAt(file, undefined, 'it is a Word document. Save the table as CSV or xlsx.');
  if (format === 'json') {
    for await (const row of readJsonTable(file, columns)) yield [row];
  } else if (format === 'text') {
    const header = await readDelimitedHeader(file, columns);
    checkHeader(file, header, columns);
    for await (const rows of readDelimitedRows(file, header)) yield rowsUnder(header, rows);
  } else {
    const sheets = (await readSheets(file)).flatMap(({ name, rows }) => {
      const header = pickBestHeader(rows.slice(0, LIMITS.rowsAboveHeader + 1).map((row) => matchHeader(row, columns)));
      return header ? [{ ...header, name, rows }] : [];
    });
    const tables = sheets.filter(fits);
    if (tables.length === 0) checkHeader(file, pickBestHeader(sheets), columns);
    for (const table of tables) {
      const sheet = tables.length > 1 ? table.name : undefined;
      checkHeader(file, { ...table, sheet }, columns);
      yield rowsUnder(table, table.rows.slice(table.line), sheet);
    }
  }
}

/** The rows of a CSV, TSV, xlsx, JSON or JSON Lines table. Every sheet that has the required columns is read. */
export async function* readTable<const C extends Columns>(file: InputFile, columns: C): AsyncGenerator<TableRow<C>> {
  for await (const rows of readRowBatches(file, columns)) for (const row of rows) yield row as TableRow<C>;
}
