import {
  ConflictException,
  ForbiddenException,
  Injectable,
  UnprocessableEntityException,
  UnsupportedMediaTypeException,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { checked, InputError, permissions, type Route } from '@tutorgauge/domain';
import { IdempotencyRepository, ProjectRepository } from '@tutorgauge/store';
import { identityOf } from '@tutorgauge/runtime';
import type { Request, Response } from 'express';
import { lastValueFrom, of, type Observable } from 'rxjs';
import type { Principal } from '../access/auth.service';
import { localsOf } from './locals';
import { ROUTE } from './operation';

const MAX_IDEMPOTENCY_KEY = 255;

/** Holds a handler to its route: the role, the schemas both ways, idempotency and the audit log. */
@Injectable()
export class OperationInterceptor implements NestInterceptor {
  constructor(
    private readonly reflector: Reflector,
    private readonly idempotency: IdempotencyRepository,
    private readonly projects: ProjectRepository,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const route = this.reflector.get<Route | undefined>(ROUTE, context.getHandler());
    if (!route) return next.handle();
    const request = context.switchToHttp().getRequest<Request>();
    const response = context.switchToHttp().getResponse<Response>();
    const locals = localsOf(response);
    const principal = locals.principal!;
    if (!permissions[principal.role].includes(route.needs)) {
      const roles = Object.entries(permissions).flatMap(([role, granted]) =>
        granted.includes(route.needs) ? role : [],
      );
      throw new ForbiddenException(`This key's role is ${principal.role}. This needs one of: ${roles.join(', ')}.`);
    }
    const input = inputOf(route, request);
    refuseNul([request.params, input]);
    locals.input = { ...request.params, ...input, principal, request, response };

    const perform = async (): Promise<unknown> => {
      const returned: unknown = await lastValueFrom(next.handle());
      const output = typeof route.response === 'string' ? returned : route.response.parse(returned);
      const named = { ...(output as object), ...(input.body as object), ...input.query, ...request.params } as Record<
        string,
        string | undefined
      >;
      const isRun = route.path.startsWith('/v1/runs');
      locals.ids = { run_id: isRun ? named['id'] : undefined, job_id: route.status === 202 ? named['id'] : undefined };
      const subject = named['name'] ?? named['id'] ?? named['runs'] ?? '';
      if (route.audit) await this.projects.audit(principal.project.id, principal.actor, route.audit, subject);
      return output;
    };
    const key = route.status && request.get('idempotency-key');
    return of(await (key ? this.once(principal, key, fingerprintOf(route, request, input), perform) : perform()));
  }

  private async once(
    { project }: Principal,
    key: string,
    fingerprint: string,
    perform: () => Promise<unknown>,
  ): Promise<unknown> {
    if (key.length > MAX_IDEMPOTENCY_KEY)
      throw new InputError(`An Idempotency-Key has at most ${MAX_IDEMPOTENCY_KEY} characters.`);
    const earlier = await this.idempotency.begin(project.id, key, fingerprint);
    if (earlier && earlier.fingerprint !== fingerprint) {
      throw new UnprocessableEntityException('This Idempotency-Key was used for a different request. Use a new key.');
    }
    if (earlier && !earlier.response)
      throw new ConflictException('The first request with this Idempotency-Key is still being handled.');
    if (earlier) return earlier.response;
    try {
      const output = await perform();
      await this.idempotency.finish(project.id, key, output);
      return output;
    } catch (error) {
      await this.idempotency.abandon(project.id, key);
      throw error;
    }
  }
}

function inputOf(
  { body, query }: Route,
  request: Request,
): { body: unknown; query: Record<string, unknown> | undefined } {
  const isJson = typeof body === 'object';
  if (isJson && request.is('json') === false && request.get('content-length') !== '0') {
    throw new UnsupportedMediaTypeException('Send the body as JSON, with "Content-Type: application/json".');
  }
  return {
    body: isJson ? checked(body, request.body ?? {}, 'The request') : undefined,
    query: query && checked(query, request.query, 'The query'),
  };
}

/** An upload is not read before it is stored, so its length has to tell it from another. */
function fingerprintOf({ body }: Route, request: Request, input: object): string {
  return identityOf([request.path, body === 'files' ? request.get('content-length') : input]);
}

/** PostgreSQL cannot hold one. */
function refuseNul(input: unknown): void {
  JSON.stringify(input, (_, part: unknown) => {
    if (typeof part === 'string' && part.includes('\0'))
      throw new InputError('The request holds a NUL character. Remove it.');
    return part;
  });
}
