import type { InputFile } from '@tutorgauge/domain';
import type { RawRow } from './header';
import { LIMITS } from './limits';
import { orDamaged, repacked } from './office';
import { errorAt } from './place';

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

function textOfCell(cell: unknown): string {
  if (cell instanceof Date) return textOfDate(cell);
  // Excel shows 15 digits of a fraction; the rest is binary noise.
  if (typeof cell === 'number') return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** How many cells a sheet spans. The library fills that whole rectangle, however few of them hold anything. */
function areaOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = '', row, empty] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["']([^<>]{0,80}\/>)?/g)) {
    rows = Math.max(rows, Number(row));
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    if (!empty) columns = Math.max(columns, column);
  }
  return rows * Math.max(columns, ROW_COST);
}

export async function sheetsOf(file: InputFile): Promise<{ name: string; rows: RawRow[] }[]> {
  let area = 0;
  const bytes = await repacked(file, LIMITS.xlsxUnpackedBytes, (xml) => {
    if (!xml.includes('sheetData')) return xml;
    if ((area += areaOf(xml)) > LIMITS.xlsxCells) {
      const limit = LIMITS.xlsxCells.toLocaleString('en');
      throw errorAt(
        file,
        undefined,
        `it spans more than the limit of ${limit} cells. Delete stray cells, or save as CSV.`,
      );
    }
    // The library would blank an error such as #NAME?. As text it stays visible, as it does in a CSV.
    return xml.replace(/ t="e"(?=[^<>]{0,80}><)/g, ' t="str"');
  });
  const { default: readWorkbook } = await import('read-excel-file/node');
  const sheets = await orDamaged(file, () => readWorkbook(bytes));
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((cells, index) => ({ line: index + 1, values: cells.map(textOfCell) })),
  }));
}
