import { Injectable, UnsupportedMediaTypeException, type PipeTransform } from '@nestjs/common';
import { checked, InputError, type Route } from '@tutorgauge/domain';
import type { Request } from 'express';
import type { CheckedInput, HttpContext } from './context';

/** Validates a request against its route's schemas, and makes the handler's argument from it. */
@Injectable()
export class InputPipe implements PipeTransform<HttpContext, object> {
  transform({ route, request, response, locals }: HttpContext): object {
    const { params, query, body } = (locals.input = checkInput(route!, request));
    return { ...params, query, body, principal: locals.principal, request, response };
  }
}

export function checkInput({ body, query }: Route, request: Request): CheckedInput {
  const isJson = typeof body === 'object';
  if (isJson && request.is('json') === false && request.get('content-length') !== '0') {
    throw new UnsupportedMediaTypeException('Send the body as JSON, with "Content-Type: application/json".');
  }
  const input = {
    params: request.params,
    body: isJson ? checked(body, request.body ?? {}, 'The request') : undefined,
    query: query && checked(query, request.query, 'The query'),
  };
  refuseNul(input);
  return input;
}

/** PostgreSQL cannot store a NUL character in text. */
function refuseNul(input: unknown): void {
  JSON.stringify(input, (_, part: unknown) => {
    if (typeof part === 'string' && part.includes('\0'))
      throw new InputError('The request holds a NUL character. Remove it.');
    return part;
  });
}
