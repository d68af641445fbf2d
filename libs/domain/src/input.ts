import type { z } from 'zod';

/** Something the user can mend. The message names the place, the cause and the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** A file that a user handed in. It can be opened any number of times. */
export interface InputFile {
  /** With `/` between folders. It may hold a child's name, so it is never logged or stored in the clear. */
  name: string;
  size: number;
  open(): AsyncIterable<Uint8Array>;
}

/** One file of an export. Large ones arrive in pieces, and are read to the end before the next is asked for. */
export interface OutputFile {
  path: string;
  content: string | AsyncIterable<string>;
}

export function fileOfText(name: string, text: string): InputFile {
  const bytes = new TextEncoder().encode(text);
  return {
    name,
    size: bytes.length,
    async *open() {
      yield await Promise.resolve(bytes);
    },
  };
}

/** Something that does not exist, or belongs to another project. The two are not told apart. */
export class NotFoundError extends Error {
  override readonly name = 'NotFoundError';
}

/** A service or server that cannot be reached just now. Trying again later may work. */
export class UnavailableError extends Error {
  override readonly name = 'UnavailableError';
}

/** The value as `schema` reads it, or an InputError that names each wrong field. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, place: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new InputError(`${place}: ${describeIssues(result.error)}`);
}

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
