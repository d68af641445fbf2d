import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { StreamableFile } from '@nestjs/common';
import type { OutputFile } from '@tutorgauge/domain';
import type { Response } from 'express';
import { ZipFile } from 'yazl';

/** Streams files as an archive, making each only when the one before has been sent. */
export async function createZip(
  files: AsyncIterable<OutputFile>,
  response: Response,
  failed: (error: unknown) => void,
): Promise<StreamableFile> {
  // The first file is made before the response starts, so that a refusal to export reaches the caller as a problem.
  const iterator = files[Symbol.asyncIterator]();
  const first = await iterator.next();
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  if (response.destroyed) gone.abort();
  const fill = async (): Promise<void> => {
    for (let next = first; !next.done; next = await iterator.next()) {
      const { path, content } = next.value;
      const stream = Readable.from(content, { objectMode: false, signal: gone.signal });
      zip.addReadStream(stream, path);
      await finished(stream);
    }
    zip.end();
  };
  fill().catch((error: unknown) => {
    if (!gone.signal.aborted) failed(error);
    // Cutting the connection leaves the archive without its index, so no client takes it for complete.
    response.destroy();
    return iterator.return?.();
  });
  return new StreamableFile(output, { type: 'application/zip', disposition: 'attachment; filename="export.zip"' });
}
