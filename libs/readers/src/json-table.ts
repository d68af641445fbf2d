import type { InputFile } from '@tutorgauge/domain';
import { readCell, type Fields } from './fields';
import { checkHeader, fits, matchHeader, type Columns, type Header } from './header';
import { isObject } from './json';
import { readJsonRecords } from './json-records';
import { errorAt } from './place';

/** The rows that a record wraps, as in `{"id": 7, "messages": [...]}`. Each inherits the record's other fields. */
function* wrappedIn(record: Fields): Generator<Fields[]> {
  for (const [key, value] of Object.entries(record)) {
    if (!Array.isArray(value) || value.length === 0 || !value.every(isObject)) continue;
    const { [key]: _rows, ...outer } = record;
    // The wrapper's `id` names the group of rows, so it wins over a row's own `id`.
    yield value.map((row) => ({ ...outer, ...row, ...('id' in outer && { id: outer.id }) }));
  }
}

/** JSON records as rows. A record has its own keys, so each is matched to the columns. */
export async function* readJsonTable(
  file: InputFile,
  columns: Columns,
): AsyncGenerator<{ line: number; cells: Record<string, string> }> {
  let last: Header | undefined;
  const headerFor = (row: Fields, line: number): Header => {
    const values = Object.keys(row);
    if (last?.values.length === values.length && last.values.every((key, at) => key === values[at])) return last;
    return (last = matchHeader({ line, values }, columns));
  };
  let checked: Header | undefined;
  for await (const { line, value } of readJsonRecords(file)) {
    if (!isObject(value)) throw errorAt(file, { line }, 'a row should be a JSON object, with a key for each column.');
    if (Object.keys(value).length === 0) continue;
    const isRow = (row: Fields | undefined): boolean => row !== undefined && fits(headerFor(row, line));
    const rows = isRow(value) ? [value] : ([...wrappedIn(value)].find((wrapped) => isRow(wrapped[0])) ?? [value]);
    for (const row of rows) {
      const header = headerFor(row, line);
      if (header !== checked) checkHeader(file, { ...(checked = header), line }, columns);
      const cells: Record<string, string> = {};
      for (const [name, position] of header.positions) {
        const key = header.values[position] ?? '';
        const cell = row[key] ?? '';
        cells[name] =
          typeof cell === 'object'
            ? JSON.stringify(cell)
            : readCell(row, key, (problem) => errorAt(file, { line }, problem));
      }
      yield { line, cells };
    }
  }
}
