import { readFile } from 'node:fs/promises';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { assetPath } from '@tutorgauge/service';
import type { NextFunction, Request, Response } from 'express';
import { getLocals } from './context';
import { openApiDocument } from './openapi';

const NOT_A_VIEW = /^\/(v1|local|auth|docs|assets|healthz|readyz|metrics)(\/|$)/i;

/** What needs no key: the API's description, and the console's own files. */
export function servePages(app: NestExpressApplication): void {
  const http = app.getHttpAdapter().getInstance();
  let document: object | undefined;
  http.get('/openapi.json', (_: Request, response: Response) => void response.json((document ??= openApiDocument())));
  // The package may lie under a folder whose name starts with a dot, so the path is given as a root.
  http.get('/docs', (_: Request, response: Response) => response.sendFile('index.html', { root: assetPath('docs') }));
  app.useStaticAssets(assetPath('docs'), { prefix: '/docs', index: false, redirect: false });
  app.useStaticAssets(assetPath('console/assets'), { prefix: '/assets', immutable: true, maxAge: '1y' });
  http.get('/icon.svg', (_: Request, response: Response) =>
    response.sendFile('icon.svg', { root: assetPath('console') }),
  );
  app.use(async (request: Request, response: Response, next: NextFunction) => {
    if (!['GET', 'HEAD'].includes(request.method) || NOT_A_VIEW.test(request.path)) return next();
    const page = await readFile(assetPath('console/index.html'), 'utf8');
    response
      .set('cache-control', 'no-store')
      .type('html')
      .send(page.replaceAll('CSP_NONCE', getLocals(response).nonce));
  });
}
