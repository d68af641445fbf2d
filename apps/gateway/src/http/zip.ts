import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { StreamableFile } from '@nestjs/common';
import type { OutputFile } from '@tutorgauge/domain';
import type { Response } from 'express';
import { ZipFile } from 'yazl';

/** Streams files as an archive, making each only when the one before has been sent. */
export function zipOf(
  files: AsyncIterable<OutputFile>,
  response: Response,
  failed: (error: unknown) => void,
): StreamableFile {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const fill = async (): Promise<void> => {
    for await (const { path, content } of files) {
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
  });
  return new StreamableFile(output, { type: 'application/zip', disposition: 'attachment; filename="export.zip"' });
}
