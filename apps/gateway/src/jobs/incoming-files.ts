import { on } from 'node:events';
import type { Readable } from 'node:stream';
import { PayloadTooLargeException, UnsupportedMediaTypeException } from '@nestjs/common';
import { FileRole, InputError } from '@tutorgauge/domain';
import type { IncomingFile } from '@tutorgauge/store';
import busboy from 'busboy';
import type { Request } from 'express';

const MAX_UPLOAD_BYTES = 8 * 1024 ** 3;
const MAX_FILES = 200_000;
const MAX_NAME_LENGTH = 1024;

const tooLarge = (): Error =>
  new PayloadTooLargeException(`An upload has at most 8 GiB and ${MAX_FILES.toLocaleString('en')} files. Split it.`);
const unreadable = (error: unknown): Error =>
  error instanceof InputError || error instanceof PayloadTooLargeException
    ? error
    : new InputError(
        `The upload broke off or is not valid multipart/form-data (${(error as Error).message}). Send it again.`,
      );

/** The files of a multipart request, as they arrive. Nothing is written to disk. */
export async function* incomingFiles(request: Request): AsyncGenerator<IncomingFile> {
  if (!request.is('multipart/form-data')) throw new UnsupportedMediaTypeException('Send files as multipart/form-data.');
  if (Number(request.get('content-length')) > MAX_UPLOAD_BYTES) throw tooLarge();
  let [files, bytes] = [0, 0];
  async function* counted(stream: Readable): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of stream as AsyncIterable<Uint8Array>) {
        if ((bytes += chunk.length) > MAX_UPLOAD_BYTES) throw tooLarge();
        yield chunk;
      }
    } catch (error) {
      throw unreadable(error);
    }
  }

  try {
    const parser = busboy({ headers: request.headers, preservePath: true, defParamCharset: 'utf8' });
    // A stream that breaks before its turn has no reader yet, and the parser reports the same error.
    parser.on('file', (_, stream) => stream.on('error', () => undefined)).on('error', () => undefined);
    parser.on('field', () =>
      parser.destroy(new InputError('Every part of an upload must be a file, with a file name.')),
    );
    request.on('error', (error) => parser.destroy(error)).pipe(parser);
    for await (const event of on(parser, 'file', { close: ['close'] })) {
      const [field, stream, { filename = 'file' }] = event as [string, Readable, Partial<busboy.FileInfo>];
      const role = FileRole.safeParse(field).data;
      if (!role)
        throw new InputError(`A file's field name says what it is for. Use one of: ${FileRole.options.join(', ')}.`);
      if (++files > MAX_FILES) throw tooLarge();
      yield { role, name: filename.slice(-MAX_NAME_LENGTH), content: counted(stream) };
    }
  } catch (error) {
    throw unreadable(error);
  } finally {
    request.unpipe().resume();
  }
  if (files === 0) throw new InputError('The upload holds no file.');
}
