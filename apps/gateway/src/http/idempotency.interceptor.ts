import {
  ConflictException,
  Injectable,
  UnprocessableEntityException,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import { InputError, type Route } from '@tutorgauge/domain';
import { hashValue } from '@tutorgauge/planning';
import { IdempotencyRepository, Sealer } from '@tutorgauge/store';
import type { Request } from 'express';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { httpContext } from './context';
import { checkInput } from './input.pipe';

const MAX_KEY_LENGTH = 255;

/** On a route that creates something, a repeated `Idempotency-Key` gets the first response, and the handler is skipped. */
@Injectable()
export class IdempotencyInterceptor implements NestInterceptor {
  constructor(
    private readonly idempotency: IdempotencyRepository,
    private readonly sealer: Sealer,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { route, request, locals } = httpContext(context);
    const key = request.get('idempotency-key');
    if (!route?.status || !key) return next.handle();
    return from(this.once(locals.principal!.project.id, key, requestFingerprint(route, request), next));
  }

  private async once(projectId: string, key: string, fingerprint: string, next: CallHandler): Promise<unknown> {
    if (key.length > MAX_KEY_LENGTH)
      throw new InputError(`An Idempotency-Key has at most ${MAX_KEY_LENGTH} characters.`);
    // A plain hash, as release 0.1.0 stored it, would let a student's id in the request be guessed.
    const keyed = this.sealer.derive(`request ${fingerprint}`).toString('hex');
    const earlier = await this.idempotency.begin(projectId, key, keyed);
    if (earlier && ![keyed, fingerprint].includes(earlier.fingerprint)) {
      throw new UnprocessableEntityException('This Idempotency-Key was used for a different request. Use a new key.');
    }
    if (earlier && !earlier.response)
      throw new ConflictException('The first request with this Idempotency-Key is still being handled.');
    if (earlier) return earlier.response;
    try {
      const output: unknown = await this.idempotency.keep(projectId, key, lastValueFrom(next.handle()));
      await this.idempotency.finish(projectId, key, output);
      return output;
    } catch (error) {
      await this.idempotency.abandon(projectId, key);
      throw error;
    }
  }
}

/**
 * Hashes the input with its defaults filled in. Pipes run after interceptors, so the input is checked here too.
 * An upload is streamed to the store and cannot be hashed first, so its length stands for its content.
 */
function requestFingerprint(route: Route, request: Request): string {
  const { body, query } = checkInput(route, request);
  return hashValue([request.path, route.body === 'files' ? request.get('content-length') : { body, query }]);
}
