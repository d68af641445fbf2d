import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { tap, type Observable } from 'rxjs';
import { httpContext, readField } from './context';

/** Adds the ids that a route declares to the request's log line. A failed request adds none: its "id" may be any text. */
@Injectable()
export class LogIdsInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { route, locals } = httpContext(context);
    const fields = Object.entries(route?.log ?? {});
    return next.handle().pipe(
      tap((output) => {
        locals.ids = Object.fromEntries(fields.map(([name, path]) => [name, readField(path, locals, output)]));
      }),
    );
  }
}
