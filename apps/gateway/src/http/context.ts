import type { ExecutionContext } from '@nestjs/common';
import type { FieldPath, Route } from '@tutorgauge/domain';
import type { Request, Response } from 'express';
import type { Principal } from '../access/auth.service';

/** The metadata key under which `@Operation()` stores a handler's route. */
export const ROUTE = Symbol('route');

/** A request's parts, checked against its route. */
export interface CheckedInput {
  params: Request['params'];
  query: unknown;
  body: unknown;
}

/** What the gateway learns about a request as it handles it. */
export interface Locals {
  requestId: string;
  nonce: string;
  /** Set by `AuthGuard`. */
  principal?: Principal;
  /** Set by `InputPipe`. */
  input?: CheckedInput;
  /** Set by `LogIdsInterceptor`. */
  ids?: Record<string, string>;
}

export interface HttpContext {
  request: Request;
  response: Response;
  locals: Locals;
  /** Undefined for a handler that is not in the route table. */
  route: Route | undefined;
}

export const getLocals = (response: Response): Locals => response.locals as Locals;

export function httpContext(context: ExecutionContext): HttpContext {
  const http = context.switchToHttp();
  const response = http.getResponse<Response>();
  const route = Reflect.getMetadata(ROUTE, context.getHandler()) as Route | undefined;
  return { request: http.getRequest(), response, locals: getLocals(response), route };
}

/** The value that a route's `audit` or `log` names. `defineRoutes` has checked that it exists and is text. */
export function readField(path: FieldPath, { input }: Locals, response: unknown): string {
  const [part, name] = path.split('.') as [string, string];
  return ({ ...input, response } as Record<string, Record<string, string>>)[part]![name]!;
}
