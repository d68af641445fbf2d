import { randomBytes, randomUUID } from 'node:crypto';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { Log, Telemetry } from '@tutorgauge/service';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import helmet from 'helmet';
import { AuthService } from '../access/auth.service';
import { getLocals } from './context';
import { servePages } from './pages';

const QUIET = /^\/(healthz|readyz|metrics)$/;
/** Long enough for a large upload over a slow line. */
const LONGEST_REQUEST_MS = 3_600_000;

/** What applies to every request, including those for the console's files, which no guard sees. */
export function installMiddleware(app: NestExpressApplication): void {
  const auth = app.get(AuthService);
  app.getHttpServer().requestTimeout = LONGEST_REQUEST_MS;
  app.use(observe(app.get(Log), app.get(Telemetry)), securityHeaders());
  app.use(async (request: Request, _: Response, next: NextFunction) =>
    next(void (await auth.refuseOtherSites(request))),
  );
  servePages(app);
}

function observe(log: Log, telemetry: Telemetry): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    const locals = Object.assign(getLocals(response), {
      requestId: randomUUID(),
      nonce: randomBytes(16).toString('base64'),
    });
    response.set('x-request-id', locals.requestId).on('close', () => {
      // Log the route's pattern, because a path or query may hold a dataset's name.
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
        'style-src': ["'self'", (_, response) => `'nonce-${getLocals(response as Response).nonce}'`],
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
