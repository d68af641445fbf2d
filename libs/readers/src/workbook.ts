import type { InputFile } from '@tutorgauge/domain';
import type { CellValue } from 'exceljs';
import type { RawRow } from './header';
import { LIMITS } from './limits';
import { orDamaged, repacked } from './office';
import { errorAt } from './place';

/** Excel holds a time of day, or a duration, as a date counted from here. */
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const DAY = 86_400_000;
/** Even an empty row takes the memory of about this many cells. */
const ROW_COST = 4;
const VALUE_PARTS = /^xl\/(?:(?:workbook|sharedStrings|styles|worksheets\/sheet\d+)\.xml|_rels\/workbook\.xml\.rels)$/;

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

/** What a sheet costs in memory, in cells: the library keeps a place for every column up to a row's last. */
function areaOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = '', row] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["']/g)) {
    rows = Math.max(rows, Number(row));
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    columns = Math.max(columns, column);
  }
  return Math.max(rows * Math.max(columns, ROW_COST), xml.match(/<c[\s>]/g)?.length ?? 0);
}

/** From the first `<name` to the last `</name>`. */
function elementOf(xml: string, name: string): string {
  const [start, end] = [xml.indexOf(`<${name}`), xml.lastIndexOf(`</${name}>`)];
  return start < 0 || end < start ? '' : xml.slice(start, end + name.length + 3);
}

/**
 * Only the values and what is needed to read them. The library fails on other programs' charts and comments, and
 * expands a merged, named or validated range cell by cell.
 */
function valuesIn(part: string, written: string): string | undefined {
  if (!VALUE_PARTS.test(part)) return undefined;
  // .NET's writers put a prefix on every element.
  const xml = written.replace(/(<\/?)x:/g, '$1');
  if (part === 'xl/workbook.xml') return xml.replace(elementOf(xml, 'definedNames'), '');
  if (part.endsWith('.rels')) return xml.replaceAll('Target="/xl/', 'Target="');
  if (!part.startsWith('xl/worksheets/')) return xml;
  // Without its formula, a cell is its saved result. Cells and rows that hold only formatting go too.
  const rows = elementOf(xml, 'sheetData')
    .replace(/<f(?:\s[^<>]*)?(?:\/>|>[^<]*<\/f>)|<c\s[^<>]*\/>/g, '')
    .replace(/<row\s[^<>]*(?:\/>|><\/row>)/g, '');
  return `<worksheet>${rows || '<sheetData/>'}</worksheet>`;
}

export async function sheetsOf(file: InputFile): Promise<{ name: string; rows: RawRow[] }[]> {
  let area = 0;
  const bytes = await repacked(file, LIMITS.xlsxUnpackedBytes, (written, part) => {
    const xml = valuesIn(part, written);
    if (xml?.startsWith('<worksheet>') && (area += areaOf(xml)) > LIMITS.xlsxCells) {
      const limit = LIMITS.xlsxCells.toLocaleString('en');
      throw errorAt(
        file,
        undefined,
        `it spans more than the limit of ${limit} cells. Delete stray cells, or save as CSV.`,
      );
    }
    return xml;
  });
  const { default: ExcelJS } = await import('exceljs');
  const workbook = await orDamaged(file, () => new ExcelJS.Workbook().xlsx.load(new Uint8Array(bytes).buffer));
  return workbook.worksheets.map((sheet) => ({
    name: sheet.name,
    rows: Array.from({ length: sheet.rowCount }, (_, index) => {
      const cells = (sheet.findRow(index + 1)?.values ?? []) as CellValue[];
      return { line: index + 1, values: Array.from(cells.slice(1), textOfCell) };
    }),
  }));
}
