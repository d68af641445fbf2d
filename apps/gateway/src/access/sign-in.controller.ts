import { Controller, Get, Header, HttpCode, Post, Req, Res, UnauthorizedException } from '@nestjs/common';
import { Config } from '@tutorgauge/config';
import { NotFoundError, type SignInMethods } from '@tutorgauge/domain';
import { Public } from '@tutorgauge/service';
import { KeyRepository, Sealer } from '@tutorgauge/store';
import type { Request, Response } from 'express';
import { INVALID_KEY, readBearer } from './auth.service';
import { Cookies } from './cookies';
import { OidcService, SignInError, type Checks } from './oidc.service';
import { requireOwnPage, SessionService } from './session.service';

const SIGN_IN_SECONDS = 600;
/** It travels in a cookie, which holds 4,096 bytes. */
const MAX_RETURN_ADDRESS = 2000;

/** A sign-in that is under way. It waits sealed in a cookie, so any gateway can finish it, for that browser alone. */
interface Attempt extends Checks {
  /** Where the person goes afterwards. */
  to: string;
  until: number;
}

/** Each attempt has a cookie of its own, so that two tabs can sign in at once. */
const attemptCookie = (state: string): string => `tutorgauge-sign-in-${state.slice(0, 8)}`;

/** How a browser gets and ends a session. These are the console's own, and no part of the API. */
@Public()
@Controller('auth')
export class SignInController {
  constructor(
    private readonly config: Config,
    private readonly keys: KeyRepository,
    private readonly sessions: SessionService,
    private readonly oidc: OidcService,
    private readonly cookies: Cookies,
    private readonly sealer: Sealer,
  ) {}

  @Get('methods')
  @Header('cache-control', 'no-store')
  listMethods(): SignInMethods {
    const { sign_in, public_url } = this.config.hosting;
    return { provider: sign_in ? { name: sign_in.name, url: `${public_url}/auth/login` } : null };
  }

  @Post('key')
  @HttpCode(204)
  async signInWithKey(@Req() request: Request, @Res({ passthrough: true }) response: Response): Promise<void> {
    requireOwnPage(request);
    const key = await this.keys.use({ key: readBearer(request) ?? '' });
    if (!key) throw new UnauthorizedException(INVALID_KEY);
    await this.sessions.beginForKey(response, key.id, request.query['remember'] === 'true');
  }

  @Get('login')
  async goToProvider(@Req() request: Request, @Res() response: Response): Promise<void> {
    const to = this.ownAddress(request.query['to']);
    await redirect(response, to, async () => {
      const { url, checks } = await this.oidc.begin(request.query['again'] === 'true');
      const attempt: Attempt = { ...checks, to, until: Date.now() + SIGN_IN_SECONDS * 1000 };
      const sealed = this.sealer.sealJson(attempt).toString('base64url');
      this.cookies.write(response, attemptCookie(checks.state), sealed, SIGN_IN_SECONDS);
      return url;
    });
  }

  @Get('callback')
  async returnFromProvider(@Req() request: Request, @Res() response: Response): Promise<void> {
    const home = this.ownAddress('/');
    const { search, searchParams } = new URL(request.originalUrl, home);
    const attempt = this.openAttempt(request, searchParams.get('state') ?? '');
    if (attempt) this.cookies.remove(response, attemptCookie(attempt.state));
    await redirect(response, attempt?.to ?? home, async () => {
      if (!attempt || attempt.until < Date.now()) throw new SignInError('expired');
      await this.sessions.beginForPerson(response, await this.oidc.redeem(search, attempt));
      return attempt.to;
    });
  }

  @Post('logout')
  @HttpCode(204)
  async signOut(@Req() request: Request, @Res({ passthrough: true }) response: Response): Promise<void> {
    requireOwnPage(request);
    await this.sessions.end(response);
  }

  /** The console's address for this path. Anything else gives its first page, so a link cannot lead people away. */
  private ownAddress(path: unknown): string {
    const { sign_in, public_url } = this.config.hosting;
    if (!sign_in) throw new NotFoundError('This server has no sign-in provider. Sign in with a key.');
    const address = typeof path === 'string' && path.startsWith('/') ? new URL(public_url + path).href : '';
    return address && address.length <= MAX_RETURN_ADDRESS ? address : `${public_url}/`;
  }

  private openAttempt(request: Request, state: string): Attempt | undefined {
    try {
      return this.sealer.openJson(Buffer.from(this.cookies.read(request, attemptCookie(state)) ?? '', 'base64url'));
    } catch {
      // This browser began no such sign-in, or its cookie was altered.
      return undefined;
    }
  }
}

/** Sends the browser where `step` says. If that fails, the sign-in page at `back` says why. */
async function redirect(response: Response, back: string, step: () => Promise<string>): Promise<void> {
  const address = await step().catch((error: unknown) => {
    if (!(error instanceof SignInError)) throw error;
    const url = new URL(back);
    url.searchParams.set('sign_in', error.failure);
    return url.href;
  });
  response.set('cache-control', 'no-store').redirect(303, address);
}
