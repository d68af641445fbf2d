import {
  applyDecorators,
  createParamDecorator,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  type ExecutionContext,
} from '@nestjs/common';
import {
  NotFoundError,
  routes,
  type RouteParams,
  type RouteResponse,
  type Route,
  type Routes,
} from '@tutorgauge/domain';
import type { Request, Response } from 'express';
import type { z } from 'zod';
import type { Principal } from '../access/auth.service';
import { httpContext, ROUTE } from './context';
import { InputPipe } from './input.pipe';

type Parsed<R, Part extends string> =
  R extends Record<Part, infer Schema extends z.ZodType> ? z.output<Schema> : undefined;

/** A handler's one argument: the request, checked against its route. */
export type RouteInput<Name extends keyof Routes> = RouteParams<Routes[Name]> & {
  principal: Principal;
  body: Parsed<Routes[Name], 'body'>;
  query: Parsed<Routes[Name], 'query'>;
  request: Request;
  response: Response;
};
export type RouteOutput<Name extends keyof Routes> = Promise<RouteResponse<Routes[Name]>>;

/** Makes a method the handler of the route that has its name in the domain's table. */
export function Operation(): (target: object, name: keyof Routes, descriptor: PropertyDescriptor) => void {
  return (target, name, descriptor) => {
    const route: Route = routes[name];
    const mapping = RequestMapping({
      method: RequestMethod[route.method],
      path: route.path.replace(/\{(\w+)\}/g, ':$1'),
    });
    applyDecorators(mapping, HttpCode(route.status ?? 200), SetMetadata(ROUTE, route))(target, name, descriptor);
  };
}

const Context = createParamDecorator((_: unknown, context: ExecutionContext) => httpContext(context));

/** Marks the handler's argument, whose type is `RouteInput` its route. */
export const Input = (): ParameterDecorator => Context(InputPipe);

/** Reads a position from a path. Text that is not a whole number gives 404. */
export function parsePosition(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new NotFoundError('A position is a whole number, from 1.');
  return Number(text);
}
