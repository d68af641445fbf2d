import { promisify } from 'node:util';
import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { json } from 'express';
import type { Observable } from 'rxjs';
import { httpContext } from './context';

export const MAX_BODY_BYTES = 2 * 1024 * 1024;

const readJson = promisify(json({ limit: MAX_BODY_BYTES }));

/** Reads a JSON body. As middleware this would run before the guards, and read the body of a caller who has no key. */
@Injectable()
export class BodyInterceptor implements NestInterceptor {
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const { request, response } = httpContext(context);
    await readJson(request, response);
    return next.handle();
  }
}
