import type { Globals } from '../options';

/** Users' and models' text must not move the cursor, recolour the screen or reverse a line. */
export function plain(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** A command's result: as JSON, or as paragraphs for a reader. */
export function print(
  { json }: Globals,
  value: unknown,
  paragraphs: () => (string | false | null | undefined)[],
): void {
  const text = json ? JSON.stringify(value, null, 2) : plain(paragraphs().filter(Boolean).join('\n\n'));
  process.stdout.write(`${text}\n`);
}

/** Prints progress or advice to standard error, apart from the result. */
export function note(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}
