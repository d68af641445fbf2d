import { pipeline } from 'node:stream';
import type { InputFile } from '@tutorgauge/domain';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseText } from 'csv-parse/sync';
import { pickBestHeader, matchHeader, type Columns, type Header, type RawRow } from './header';
import { LIMITS } from './limits';
import { errorAt } from './place';
import { readHead, streamText } from './text';

const SEPARATORS = [',', '\t', ';', '|'];
const HEAD_CHARACTERS = 256 * 1024;
const SPLIT_CHARACTERS = 128 * 1024;
const OPEN_QUOTE = 'a cell opens a quote (") and does not close it. Close it, or double it if it is part of the text.';

export interface DelimitedHeader extends Header {
  separator: string;
  /** How many characters of the text precede the header. */
  offset: number;
}

function optionsFor(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: '\n',
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    // Cells past the limit stay in the last one, so a line of nothing but separators cannot fill the memory.
    ignore_last_delimiters: LIMITS.columns + 1,
    max_record_size: LIMITS.recordCharacters,
  };
}

function split(line: string, separator: string): string[] {
  try {
    return parseText(line, { delimiter: separator, ltrim: true, relax_quotes: true })[0] ?? [];
  } catch {
    return [line];
  }
}

/** The separator is the one under which some line near the top names most of the columns. */
export async function readDelimitedHeader(file: InputFile, columns: Columns): Promise<DelimitedHeader | undefined> {
  const lines = (await readHead(file, HEAD_CHARACTERS)).split('\n', LIMITS.rowsAboveHeader + 1);
  const declared = /^"?sep=(.)"?\s*$/i.exec(lines[0] ?? '')?.[1];
  const candidates: DelimitedHeader[] = [];
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    const separators = declared ? [declared] : SEPARATORS.filter((separator) => line.includes(separator));
    for (const separator of declared && index === 0 ? [] : separators.length > 0 ? separators : [',']) {
      const values = split(line, separator).slice(0, LIMITS.columns);
      candidates.push({ ...matchHeader({ line: index + 1, values }, columns), separator, offset });
    }
    offset += line.length + 1;
  }
  return pickBestHeader(candidates);
}

async function* textFrom(file: InputFile, offset: number): AsyncGenerator<string> {
  for await (const text of streamText(file)) {
    if (offset < text.length) yield text.slice(Math.max(0, offset));
    offset -= text.length;
  }
}

/**
 * Splits a copy of the line, which the join makes. In V8 a substring keeps its parent alive, so a cell cut from the
 * original would keep a whole chunk of the file in memory.
 */
function plainCells(line: string, separator: string): string[] {
  const cells = (line + separator).split(separator);
  cells.pop();
  return cells;
}

async function* joined(first: string, others: AsyncIterable<string>): AsyncGenerator<string> {
  yield first;
  yield* others;
}

async function* parsed<Row>(
  texts: AsyncIterable<string>,
  separator: string,
  toRow: (values: string[]) => Row,
): AsyncGenerator<Row[]> {
  const parser = parse(optionsFor(separator));
  // A failure at either end destroys the parser, and so reaches the loop below.
  pipeline(texts, parser, () => {});
  const rest = (): Row[] => {
    const rows: Row[] = [];
    for (let values; (values = parser.read() as string[] | null);) rows.push(toRow(values));
    return rows;
  };
  try {
    for await (const values of parser as AsyncIterable<string[]>) yield [toRow(values), ...rest()];
  } catch (error) {
    // Process the rows before the fault first, so that the error has the right line number.
    if (error instanceof CsvError) rest();
    throw error;
  }
}

/** The rows from the header on, in batches: a promise for every row would take longer than the parsing. */
export async function* readDelimitedRows(file: InputFile, header: DelimitedHeader): AsyncGenerator<RawRow[]> {
  const { separator } = header;
  let line = header.line;
  const toRow = (values: string[]): RawRow => {
    const row = { line: line++, values };
    values.forEach((value, position) => {
      if (value.startsWith('"')) {
        // The lenient parser keeps a cell's quotes when text follows the closing one. That text is either padding, or a
        // sign that an unclosed quote took in the next rows.
        const inner = value.slice(1, value.indexOf('"', 1));
        if (inner.includes('\n') && inner.includes(separator, inner.indexOf('\n')))
          throw errorAt(file, row, OPEN_QUOTE);
        if (value.endsWith(' ') && value.trimEnd().endsWith('"')) values[position] = value.trimEnd().slice(1, -1);
      }
      for (let at = value.indexOf('\n'); at >= 0; at = value.indexOf('\n', at + 1)) line++;
    });
    if (
      values.length > LIMITS.columns &&
      values.slice(LIMITS.columns).some((value) => value.replaceAll(separator, '').trim())
    ) {
      const limit = LIMITS.columns.toLocaleString('en');
      throw errorAt(
        file,
        row,
        `this row has more than the limit of ${limit} columns. Keep only the columns that are needed.`,
      );
    }
    if (values.length > header.values.length && values.slice(header.values.length).join('').trim() !== '') {
      const counts = `this row has ${values.length} cells and the header has ${header.values.length}`;
      throw errorAt(file, row, `${counts}. Put double quotes around a cell that holds ${JSON.stringify(separator)}.`);
    }
    return row;
  };
  const texts = textFrom(file, header.offset);
  try {
    // Up to the first quote or very long line, splitting gives the parser's cells in a fraction of its time.
    let unread = '';
    for (let next = await texts.next(); !next.done; next = await texts.next()) {
      unread += next.value;
      if (unread.includes('"') || unread.length > SPLIT_CHARACTERS) break;
      const lines = unread.split('\n');
      unread = lines.pop() ?? '';
      yield lines.map((text) => toRow(plainCells(text, separator)));
    }
    yield* parsed(joined(unread, texts), separator, toRow);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const tooLong = `this row is longer than the limit of ${LIMITS.recordCharacters.toLocaleString('en')} characters, or `;
    throw errorAt(file, { line }, (error.code === 'CSV_MAX_RECORD_SIZE' ? tooLong : '') + OPEN_QUOTE);
  } finally {
    await texts.return(undefined);
  }
}
