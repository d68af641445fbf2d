import type { InputFile } from '@tutorgauge/domain';
import type { CellValue } from 'exceljs';
import type { RawRow } from './header';
import { LIMITS, mebibytes } from './limits';
import { orDamaged, packed, readParts } from './office';
import { errorAt } from './place';
import { sliceParts, extractValueParts } from './workbook-parts';

/** Excel holds a time of day, or a duration, as a date counted from here. */
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const DAY = 86_400_000;
/** Even an empty row takes the memory of about this many cells. */
const ROW_COST = 10;

/** A cell has no time zone, so the text has none: `2024-03-01`, `2024-03-01T09:30:00` or `09:30:00`. */
function textOfDate(date: Date): string {
  // A day's fraction is not exact in binary: 09:30 may arrive as 09:29:59.999.
  const time = Math.round(date.getTime() / 10) * 10;
  if (Number.isNaN(time)) return '';
  const [day = '', clock = ''] = new Date(time)
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  const epoch = [EXCEL_EPOCH, Date.UTC(1904, 0, 1)].find((start) => time >= start && time < start + 2 * DAY);
  if (epoch !== undefined) return String(Math.floor((time - epoch) / 3_600_000)).padStart(2, '0') + clock.slice(2);
  return time % DAY === 0 ? day : `${day}T${clock}`;
}

function textOfCell(cell: CellValue): string {
  if (cell instanceof Date) return textOfDate(cell);
  // Excel shows 15 digits of a fraction; the rest is binary noise.
  if (typeof cell === 'number') return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  if (typeof cell !== 'object' || cell === null) return String(cell ?? '');
  if ('richText' in cell) return cell.richText.map(({ text }) => text).join('');
  // An error such as #NAME? stays visible, as it does in a CSV.
  return 'error' in cell ? cell.error : '';
}

/** How many cells a sheet spans. A row holds a place for every column up to its last. */
function countCells(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = '', row] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["']/g)) {
    rows = Math.max(rows, Number(row));
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    columns = Math.max(columns, column);
  }
  return rows * Math.max(columns, ROW_COST);
}

/**
 * No streaming reader that was tried can replace exceljs. `@cj-tech-master/excelts` finds no sheet in a workbook from
 * .NET, needs Node 22, and spools sheets to disk, where an upload must never be unencrypted. `xlstream` reads only from
 * a path. `read-excel-file` holds a sheet whole too, and reads an error such as #NAME? as a blank.
 */
export async function readSheets(file: InputFile): Promise<{ name: string; rows: RawRow[] }[]> {
  const parts = extractValueParts(await readParts(file, LIMITS.xlsxUnpackedBytes));
  if (parts.sheets.reduce((area, [, xml]) => area + countCells(xml), 0) > LIMITS.xlsxCells) {
    const limit = LIMITS.xlsxCells.toLocaleString('en');
    throw errorAt(
      file,
      undefined,
      `it spans more than the limit of ${limit} cells. Delete stray cells, or save as CSV.`,
    );
  }
  // Every slice repeats the styles and its strings, so a small file could still ask for endless work.
  let size = 0;
  for (const slice of sliceParts(parts)) {
    size += slice.reduce((sum, [, xml]) => sum + xml.length, 0);
    if (size <= LIMITS.xlsxRepeatedBytes) continue;
    const limit = mebibytes(LIMITS.xlsxRepeatedBytes);
    throw errorAt(file, undefined, `its styles and text repeat past the limit of ${limit}. Save it as CSV.`);
  }
  const { default: ExcelJS } = await import('exceljs');
  const sheets = new Map<string, RawRow[]>();
  await orDamaged(file, async () => {
    for (const slice of sliceParts(parts)) {
      const { worksheets } = await new ExcelJS.Workbook().xlsx.load(new Uint8Array(await packed(slice)).buffer);
      for (const sheet of worksheets) {
        const rows = sheets.get(sheet.name) ?? [];
        sheets.set(sheet.name, rows);
        sheet.eachRow(({ values }, line) => {
          while (rows.length < line - 1) rows.push({ line: rows.length + 1, values: [] });
          rows[line - 1] = { line, values: Array.from((values as CellValue[]).slice(1), textOfCell) };
        });
      }
    }
  });
  return [...sheets].map(([name, rows]) => ({ name, rows }));
}
