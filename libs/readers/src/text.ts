import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { InputFile } from '@tutorgauge/domain';
import { LIMITS, mebibytes } from './limits';
import { errorAt } from './place';

const PIECE_BYTES = 64 * 1024;

/** The file's bytes in pieces of bounded size. The size that the file declares is not trusted. */
export async function* readBytes(file: InputFile, limit: number): AsyncGenerator<Uint8Array> {
  const check = (size: number): void => {
    if (size > limit) throw errorAt(file, undefined, `it is larger than the limit of ${mebibytes(limit)}. Split it.`);
  };
  check(file.size);
  let size = 0;
  for await (const chunk of file.open()) {
    check((size += chunk.length));
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
  }
}

/** Enough of the first bytes to hold a byte-order mark or a format's signature. */
export async function readSignature(file: InputFile): Promise<Buffer> {
  let start = Buffer.alloc(0);
  for await (const piece of readBytes(file, LIMITS.fileBytes)) {
    start = Buffer.concat([start, piece.subarray(0, 4)]);
    if (start.length >= 4) break;
  }
  return start.subarray(0, 4);
}

/** The file's text in pieces, with every kind of line end as `\n`. */
export async function* streamText(file: InputFile, limit: number = LIMITS.fileBytes): AsyncGenerator<string> {
  const decoder = new TextDecoder(getBOMEncoding(await readSignature(file)) ?? 'utf-8', { fatal: true });
  const decode = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      const remedy = 'Save it as UTF-8: "CSV UTF-8" in Excel, or the encoding "UTF-8" in a text editor.';
      throw errorAt(file, undefined, `it is not valid ${decoder.encoding.toUpperCase()} text. ${remedy}`);
    }
  };
  let afterReturn = false;
  for await (const piece of readBytes(file, limit)) {
    const text = decode(piece);
    if (text === '') continue;
    yield text.slice(afterReturn && text.startsWith('\n') ? 1 : 0).replace(/\r\n?/g, '\n');
    afterReturn = text.endsWith('\r');
  }
  decode();
}

/** The start of the text: at least `characters` of it, or all. */
export async function readHead(file: InputFile, characters: number): Promise<string> {
  let head = '';
  for await (const text of streamText(file)) {
    head += text;
    if (head.length >= characters) break;
  }
  return head;
}

export async function readWholeText(file: InputFile): Promise<string> {
  let whole = '';
  for await (const text of streamText(file, LIMITS.wholeFileBytes)) whole += text;
  return whole;
}
