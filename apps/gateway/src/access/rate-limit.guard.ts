import { promisify } from 'node:util';
import { HttpException, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { Request, Response } from 'express';
import { rateLimit } from 'express-rate-limit';
import { httpContext, getLocals } from '../http/context';
import { GatewayOptions } from './auth.service';

/** Counts each key's or person's requests in this process, and answers 429 past the limit. The operator is not counted. */
@Injectable()
export class RateLimitGuard implements CanActivate {
  private readonly count: (request: Request, response: Response) => Promise<unknown>;

  constructor({ requestsPerMinute: limit }: GatewayOptions) {
    this.count = promisify(
      rateLimit({
        limit,
        windowMs: 60_000,
        standardHeaders: true,
        legacyHeaders: false,
        validate: false,
        keyGenerator: (_, response) => getLocals(response).principal!.actor,
        handler: (_request, _response, next) =>
          next(new HttpException(`A key or a person may make ${limit} requests a minute. Wait, then try again.`, 429)),
      }),
    );
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { request, response, locals } = httpContext(context);
    if (locals.principal && !locals.principal.operator) await this.count(request, response);
    return true;
  }
}
