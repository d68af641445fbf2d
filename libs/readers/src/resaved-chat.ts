import { parse } from 'csv-parse/sync';
import { CLOCK } from './time';

const FIRST_ROW = new RegExp(String.raw`^[\s,;]*"?${CLOCK}"?([\t,;])"?[^\t\n:]{1,80}:"?\1`);

/** Whether text starts as Zoom's chat does when it is taken for a table: a time, `Name:` and the message. */
export function isChatTable(head: string): boolean {
  return FIRST_ROW.test(head);
}

/** Zoom's chat as Zoom wrote it, without the separators and quotes that saving from a spreadsheet adds. */
export function asZoomWrote(text: string): string {
  const delimiter = FIRST_ROW.exec(text)?.[1];
  if (delimiter === undefined) return text;
  try {
    const rows: string[][] = parse(text, { delimiter, relax_column_count: true });
    return rows.map((cells) => cells.join('\t')).join('\n');
  } catch {
    // It is not valid CSV, so no spreadsheet saved it: Zoom itself leaves the quotes in a message unescaped.
    return text;
  }
}
