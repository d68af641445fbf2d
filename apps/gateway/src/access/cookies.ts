import { Injectable } from '@nestjs/common';
import { Config } from '@tutorgauge/config';
import { parseCookie } from 'cookie';
import type { Request, Response } from 'express';

/** A browser takes a cookie with this prefix only over TLS and from this very host, so no neighbour can plant one. */
const SECURE_PREFIX = '__Host-';

/** Cookies that no script can read. They are `Secure` wherever the console is served over HTTPS. */
@Injectable()
export class Cookies {
  private readonly alwaysSecure: boolean;

  constructor({ hosting }: Config) {
    this.alwaysSecure = hosting.public_url?.startsWith('https:') ?? false;
  }

  read(request: Request, name: string): string | undefined {
    const cookies = parseCookie(request.headers.cookie ?? '');
    return cookies[SECURE_PREFIX + name] ?? (this.alwaysSecure ? undefined : cookies[name]);
  }

  /** Without `seconds` it lasts until the browser closes. */
  write(response: Response, name: string, value: string, seconds?: number): void {
    // TLS ends at a proxy, so without a public_url only the page's origin tells of it.
    const secure = this.alwaysSecure || (response.req.headers.origin?.startsWith('https:') ?? false);
    // Lax, because the provider sends people back from another site.
    const options = { secure, httpOnly: true, sameSite: 'lax', path: '/' } as const;
    response.cookie((secure ? SECURE_PREFIX : '') + name, value, {
      ...options,
      ...(seconds !== undefined && { maxAge: seconds * 1000 }),
    });
  }

  remove(response: Response, name: string): void {
    this.write(response, name, '', 0);
  }
}
