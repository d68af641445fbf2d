import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { Public } from '@tutorgauge/service';
import { httpContext } from '../http/context';
import { AuthService } from './auth.service';

/** Finds out who is asking, or answers 401. After this guard, only a request to a public handler has no principal. */
@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly auth: AuthService,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (this.reflector.getAllAndOverride(Public, [context.getHandler(), context.getClass()])) return true;
    const { request, response, locals } = httpContext(context);
    locals.principal = await this.auth.authenticate(request);
    response.set('cache-control', 'no-store');
    return true;
  }
}
