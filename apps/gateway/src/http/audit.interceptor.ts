import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { ProjectRepository } from '@tutorgauge/store';
import { mergeMap, type Observable } from 'rxjs';
import { httpContext, readField } from './context';

/** Writes the audit entry that a route declares, after its handler has succeeded and before the response is sent. */
@Injectable()
export class AuditInterceptor implements NestInterceptor {
  constructor(private readonly projects: ProjectRepository) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { route, locals } = httpContext(context);
    if (!route?.audit) return next.handle();
    const { action, subject } = route.audit;
    return next.handle().pipe(
      mergeMap(async (output: unknown) => {
        const { project, actor } = locals.principal!;
        await this.projects.audit(project.id, actor, action, readField(subject, locals, output));
        return output;
      }),
    );
  }
}
