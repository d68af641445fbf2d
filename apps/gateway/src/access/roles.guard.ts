import { ForbiddenException, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { permissions, type Permission } from '@tutorgauge/domain';
import { httpContext } from '../http/context';
import { noSuchRoute } from '../http/unknown-route.controller';

export function rolesWith(permission: Permission): string[] {
  return Object.entries(permissions).flatMap(([role, granted]) => (granted.includes(permission) ? role : []));
}

/**
 * Answers 403 unless the caller's role has the permission that the route needs. A handler outside the route table
 * states no permission, so only the operator may call it.
 */
@Injectable()
export class RolesGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const { route, locals } = httpContext(context);
    // AuthGuard has found the handler to be public.
    if (!locals.principal) return true;
    const { kind, role, operator } = locals.principal;
    if (!route && !operator) throw noSuchRoute();
    if (!route || locals.principal.permissions.includes(route.needs)) return true;
    throw new ForbiddenException(
      `${kind === 'person' ? 'Your role in this project' : "This key's role"} is ${role}. This needs one of: ${rolesWith(route.needs).join(', ')}.`,
    );
  }
}
