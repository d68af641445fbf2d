import type { InputFile } from '@tutorgauge/domain';
import { LIMITS } from './limits';
import { errorAt } from './place';
import { streamText } from './text';

export interface JsonRecord<T = unknown> {
  line: number;
  value: T;
  /** How many top-level arrays have opened so far. */
  array?: number;
}

const REMEDY = 'Look for a cut-off record, a missing quote or bracket, a stray comma or a NaN.';

/**
 * Finds where each record starts and ends, so that `JSON.parse` takes one at a time and the file is never held whole.
 * The records are the top-level values or, with `openArrays`, the members of top-level arrays.
 */
class RecordSplitter {
  private line = 1;
  private depth = 0;
  private inArray = false;
  private arrays = 0;
  private inString = false;
  private escaped = false;
  private record: { line: number; text: string } | undefined;

  constructor(
    private readonly file: InputFile,
    private readonly openArrays: boolean,
    private readonly limit: number,
  ) {}

  *take(text: string): Generator<JsonRecord> {
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text.charAt(at);
      if (this.inString) {
        if (this.escaped) this.escaped = false;
        else if (character === '\\') this.escaped = true;
        else if (character === '"') this.inString = false;
        else if (character === '\n') throw this.invalid();
        continue;
      }
      if (this.depth === 0) {
        if (this.separates(character)) {
          if (this.record) yield this.finish(this.record, text.slice(from, at));
          if (character === '\n') this.line++;
          continue;
        }
        if (!this.record) [this.record, from] = [{ line: this.line, text: '' }, at];
      }
      if (character === '"') this.inString = true;
      else if (character === '\n') this.line++;
      else if (character === '}' || character === ']') this.depth = Math.max(0, this.depth - 1);
      else if ((character === '{' || character === '[') && ++this.depth > LIMITS.jsonNesting) {
        throw errorAt(this.file, this.record, `it nests deeper than the limit of ${LIMITS.jsonNesting} levels.`);
      }
    }
    if (this.record && (this.record.text += text.slice(from)).length > this.limit) {
      const limit = this.limit.toLocaleString('en');
      throw errorAt(this.file, this.record, `this record is longer than the limit of ${limit} characters. ${REMEDY}`);
    }
  }

  *end(): Generator<JsonRecord> {
    if (this.record) yield this.finish(this.record, '');
    if (this.inArray) throw this.invalid();
  }

  /** Whether a character outside any brackets stands between records. Notes an outer array's start and end. */
  private separates(character: string): boolean {
    if (this.inArray ? character === ']' : character === '[' && this.openArrays && !this.record) {
      this.inArray = !this.inArray;
      if (this.inArray) this.arrays++;
      return true;
    }
    return character === ',' || character.trim() === '';
  }

  private finish({ line, text }: { line: number; text: string }, rest: string): JsonRecord {
    try {
      const value: unknown = JSON.parse(text + rest);
      this.record = undefined;
      return { line, value, array: this.arrays };
    } catch {
      // The parser's own message quotes the record, which may be a child's words.
      throw this.invalid();
    }
  }

  private invalid(): Error {
    return errorAt(this.file, this.record ?? { line: this.line }, `this is not valid JSON. ${REMEDY}`);
  }
}

/** The records of JSON Lines or of a JSON array, as a stream. With `whole`, an array is one record. */
export async function* readJsonRecords(file: InputFile, whole = false): AsyncGenerator<JsonRecord> {
  const splitter = new RecordSplitter(file, !whole, whole ? LIMITS.wholeFileBytes : LIMITS.recordCharacters);
  for await (const text of streamText(file, whole ? LIMITS.wholeFileBytes : LIMITS.fileBytes)) {
    for (const record of splitter.take(text)) yield record;
  }
  yield* splitter.end();
}
