import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { InputError, NotFoundError, UnavailableError, type Problem } from '@tutorgauge/domain';
import { Log } from '@tutorgauge/service';
import { DISK_FULL, isDiskFull, isTransient } from '@tutorgauge/store';
import type { Response } from 'express';
import { MAX_BODY_BYTES } from './body.interceptor';
import { getLocals } from './context';

/** PostgreSQL's codes for text that it cannot hold. */
const BAD_TEXT = ['22021', '22P05', '22P02'];

/** Gives every error one shape (RFC 9457), and hides the details of an unexpected one. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const request_id = getLocals(response).requestId;
    const [status, detail] = explain(error) ?? [
      500,
      'Something went wrong in the server. Its log has the cause, under this request_id.',
    ];
    if (status === 500) this.log.error('request failed', error, { request_id });
    if (response.headersSent) return void response.destroy();
    if (status === 401) response.set('www-authenticate', 'Bearer');
    const problem: Problem = { type: 'about:blank', title: STATUS_CODES[status] ?? '', status, detail, request_id };
    response.status(status).type('application/problem+json').send(JSON.stringify(problem));
  }
}

function explain(error: unknown): [number, string] | undefined {
  if (error instanceof InputError) return [400, error.message];
  if (error instanceof NotFoundError) return [404, error.message];
  if (error instanceof UnavailableError) return [503, error.message];
  if (error instanceof HttpException) return [error.getStatus(), error.message];
  if (isDiskFull(error)) return [507, DISK_FULL];
  if (isTransient(error)) return [503, 'The database cannot be reached just now. Try again shortly.'];
  const {
    status = 500,
    message = '',
    code = '',
  } = Object(error) as { status?: number; message?: string; code?: string };
  if (BAD_TEXT.includes(code))
    return [400, 'The request holds a NUL or half a Unicode character where it cannot be stored. Remove it.'];
  if (status === 413) return [413, `A JSON body has at most ${MAX_BODY_BYTES} bytes. Send files to /v1/uploads.`];
  return status < 500 ? [status, message] : undefined;
}
