import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { map, type Observable } from 'rxjs';
import { httpContext } from './context';

/** Parses what a handler returns with its route's schema, so that a field which the schema lacks is never sent. */
@Injectable()
export class ResponseInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const schema = httpContext(context).route?.response;
    return typeof schema === 'object' ? next.handle().pipe(map((output) => schema.parse(output))) : next.handle();
  }
}
