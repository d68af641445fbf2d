import { randomBytes, randomUUID } from 'node:crypto';
import { HttpException } from '@nestjs/common';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { Log, Telemetry } from '@tutorgauge/service';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { rateLimit } from 'express-rate-limit';
import helmet from 'helmet';
import { AuthService, GatewayOptions } from '../access/auth.service';
import { localsOf } from './locals';
import { servePages } from './pages';

export const MAX_BODY_BYTES = 2 * 1024 * 1024;
const GUARDED = ['/v1', '/local'];
const QUIET = /^\/(healthz|readyz|metrics)$/;
/** A large upload over a slow line. */
const LONGEST_REQUEST_MS = 3_600_000;

/** In order: a request is known before it is counted, and counted before its body is read. */
export function installMiddleware(app: NestExpressApplication): void {
  const auth = app.get(AuthService);
  app.getHttpServer().requestTimeout = LONGEST_REQUEST_MS;
  app.use(observe(app.get(Log), app.get(Telemetry)), securityHeaders());
  app.use(async (request: Request, _: Response, next: NextFunction) =>
    next(void (await auth.refuseOtherSites(request))),
  );
  app.use(GUARDED, async (request: Request, response: Response, next: NextFunction) => {
    localsOf(response).principal = await auth.identify(request);
    response.set('cache-control', 'no-store');
    next();
  });
  app.use(GUARDED, limitRate(app.get(GatewayOptions).requestsPerMinute));
  app.useBodyParser('json', { limit: MAX_BODY_BYTES });
  servePages(app);
}

function observe(log: Log, telemetry: Telemetry): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    const locals = Object.assign(localsOf(response), {
      requestId: randomUUID(),
      nonce: randomBytes(16).toString('base64'),
    });
    response.set('x-request-id', locals.requestId).on('close', () => {
      // The route's pattern, since a path or query may hold a dataset's name.
      const route = (request.route as { path?: string } | undefined)?.path ?? 'other';
      if (QUIET.test(route)) return;
      const [ms, status] = [Math.round(performance.now() - started), response.statusCode];
      telemetry.requestSeconds.observe({ route: `${request.method} ${route}`, status }, ms / 1000);
      log.info('request', {
        request_id: locals.requestId,
        method: request.method,
        route,
        status,
        ms,
        actor: locals.principal?.actor,
        ...locals.ids,
      });
    });
    next();
  };
}

function securityHeaders(): RequestHandler {
  return helmet({
    strictTransportSecurity: false,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        'default-src': ["'none'"],
        'script-src': ["'self'"],
        'style-src': ["'self'", (_, response) => `'nonce-${localsOf(response as Response).nonce}'`],
        // KaTeX lays formulas out with style attributes.
        'style-src-attr': ["'unsafe-inline'"],
        'img-src': ["'self'", 'data:'],
        'font-src': ["'self'", 'data:'],
        'connect-src': ["'self'"],
        'base-uri': ["'none'"],
        'form-action': ["'self'"],
        'frame-ancestors': ["'none'"],
      },
    },
  });
}

function limitRate(limit: number): RequestHandler {
  return rateLimit({
    limit,
    windowMs: 60_000,
    standardHeaders: true,
    legacyHeaders: false,
    validate: false,
    skip: (_, response) => localsOf(response).principal!.operator,
    keyGenerator: (_, response) => localsOf(response).principal!.actor,
    handler: (_request, _response, next) =>
      next(new HttpException(`A key may make ${limit} requests a minute. Wait, then try again.`, 429)),
  });
}
