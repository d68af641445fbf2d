import { buffer } from 'node:stream/consumers';
import { InputError, type InputFile } from '@tutorgauge/domain';
import yauzl from 'yauzl';
import { LIMITS, mebibytes } from './limits';
import { errorAt } from './place';
import { bytesOf } from './text';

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

export async function officeFormatOf(file: InputFile): Promise<OfficeFormat> {
  const bytes = await buffer(bytesOf(file, LIMITS.wholeFileBytes));
  return orDamaged(file, async () => {
    for await (const { fileName } of (await openZip(file, bytes)).eachEntry()) {
      if (fileName.startsWith('xl/')) return 'xlsx';
      if (fileName.startsWith('word/')) return 'docx';
    }
    throw errorAt(file, undefined, 'it is a zip archive but not xlsx or docx. Unpack it, or save it as one of those.');
  });
}

/** The packed bytes, once a trial unpacking has shown that they are safe to hand to a library that trusts them. */
export async function officeBytesOf(file: InputFile, limit: number): Promise<Buffer> {
  const bytes = await buffer(bytesOf(file, LIMITS.wholeFileBytes));
  const check = (size: number): void => {
    if (size <= limit) return;
    throw errorAt(file, undefined, `it unpacks to more than the limit of ${mebibytes(limit)}. Save it as CSV or text.`);
  };
  await orDamaged(file, async () => {
    const zip = await openZip(file, bytes);
    let size = 0;
    for await (const entry of zip.eachEntry()) {
      check(size + entry.uncompressedSize);
      for await (const chunk of await zip.openReadStreamPromise(entry)) check((size += (chunk as Buffer).length));
    }
  });
  return bytes;
}
