import { InputError, type InputFile } from '@tutorgauge/domain';

export interface Place {
  /** Counted from 1: the line of a text file on which a record starts, or the row of a sheet. */
  line: number;
  /** Set only when a workbook has several sheets that were read. */
  sheet?: string;
}

/** An error whose message starts with the file and, when it is known, the place in it. */
export function errorAt(file: InputFile, place: Place | undefined, problem: string): InputError {
  const sheet = place?.sheet === undefined ? '' : `, sheet "${place.sheet}"`;
  return new InputError(`${file.name}${sheet}${place ? `, line ${place.line}` : ''}: ${problem}`);
}

/** Quotes the user's words for a message, which stays short however many and long they are. */
export function quoted(words: readonly string[]): string {
  const shown = words.slice(0, 30).map((word) => JSON.stringify(word.length > 60 ? `${word.slice(0, 60)}…` : word));
  return shown.join(', ') + (words.length > shown.length ? ` and ${words.length - shown.length} more` : '');
}
