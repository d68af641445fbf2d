import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import type { InputFile } from '@tutorgauge/domain';
import yazl from 'yazl';

/** A file that arrives `step` bytes at a time, to put a chunk's edge inside every character and line end. */
export function fileOfBytes(name: string, bytes: Buffer, step = bytes.length): InputFile {
  const chunks = Array.from({ length: Math.ceil(bytes.length / step) }, (_, at) =>
    bytes.subarray(at * step, (at + 1) * step),
  );
  return { name, size: bytes.length, open: () => Readable.from(chunks) };
}

export function createZip(parts: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(parts)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

export async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}
