import { buffer } from 'node:stream/consumers';
import { InputError, type InputFile } from '@tutorgauge/domain';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { LIMITS, mebibytes } from './limits';
import { errorAt } from './place';
import { readBytes } from './text';

export type OfficeFormat = 'xlsx' | 'docx';

/** Runs a library over an xlsx or docx file, and words its failure for the user. */
export async function orDamaged<T>(file: InputFile, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw errorAt(file, undefined, 'it is a damaged xlsx or docx file. Open it in Excel or Word and save it again.');
  }
}

async function openZip(file: InputFile, bytes: Buffer): Promise<yauzl.ZipFile> {
  const zip = await yauzl.fromBufferPromise(bytes, { lazyEntries: true, validateEntrySizes: false });
  if (zip.entryCount <= LIMITS.zipEntries) return zip;
  throw errorAt(file, undefined, `it has more parts than the limit of ${LIMITS.zipEntries.toLocaleString('en')}.`);
}

export async function detectOfficeFormat(file: InputFile): Promise<OfficeFormat> {
  const bytes = await buffer(readBytes(file, LIMITS.wholeFileBytes));
  return orDamaged(file, async () => {
    for await (const { fileName } of (await openZip(file, bytes)).eachEntry()) {
      if (fileName.startsWith('xl/')) return 'xlsx';
      if (fileName.startsWith('word/')) return 'docx';
    }
    throw errorAt(file, undefined, 'it is a zip archive but not xlsx or docx. Unpack it, or save it as one of those.');
  });
}

/**
 * The document's XML parts by name, one character to a byte. The libraries believe what a zip says about itself, so
 * they are given only bytes that were counted here.
 */
export async function readParts(file: InputFile, limit: number): Promise<Map<string, string>> {
  const bytes = await buffer(readBytes(file, LIMITS.wholeFileBytes));
  const check = (size: number): void => {
    if (size <= limit) return;
    throw errorAt(file, undefined, `it unpacks to more than the limit of ${mebibytes(limit)}. Save it as CSV or text.`);
  };
  return orDamaged(file, async () => {
    const zip = await openZip(file, bytes);
    const parts = new Map<string, string>();
    let size = 0;
    for await (const entry of zip.eachEntry()) {
      if (!/\.(xml|rels)$/i.test(entry.fileName)) continue;
      check(size + entry.uncompressedSize);
      const chunks: Buffer[] = [];
      for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        check((size += chunk.length));
        chunks.push(chunk);
      }
      parts.set(entry.fileName, Buffer.concat(chunks).toString('latin1'));
    }
    return parts;
  });
}

/** A fresh, uncompressed archive of such parts. */
export function packed(parts: Iterable<[string, string]>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, xml] of parts) zip.addBuffer(Buffer.from(xml, 'latin1'), name, { compress: false });
  zip.end();
  return buffer(zip.outputStream);
}
