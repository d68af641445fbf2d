import { setTimeout as sleep } from 'node:timers/promises';
import { ForbiddenException, Injectable } from '@nestjs/common';
import { Config } from '@tutorgauge/config';
import { SESSION_HEADER, UnavailableError } from '@tutorgauge/domain';
import { Log } from '@tutorgauge/service';
import { PersonRepository, SessionRepository, type Profile, type StoredSession } from '@tutorgauge/store';
import type { Request, Response } from 'express';
import { Cookies } from './cookies';
import { findMemberships } from './memberships';
import { OidcService, PROVIDER_TIMEOUT_SECONDS, SignInError, type Tokens } from './oidc.service';

const COOKIE = 'tutorgauge-session';
const HOUR_SECONDS = 3600;
const KEY_SESSION_SECONDS = { brief: 12 * HOUR_SECONDS, remembered: 30 * 24 * HOUR_SECONDS };
/** A check is three requests at most: discovery, the tokens and the userinfo. */
const CHECK_SECONDS = 3 * PROVIDER_TIMEOUT_SECONDS + 5;
const WAIT_FOR_CHECK_MS = 100;

const providerAway = (): Error =>
  new UnavailableError('The sign-in provider cannot be reached to confirm your groups. Try again shortly.');

/** Refuses a request that a page of another origin had the browser send. */
export function requireOwnPage(request: Request): void {
  if (request.get(SESSION_HEADER) && (request.get('sec-fetch-site') ?? 'same-origin') === 'same-origin') return;
  throw new ForbiddenException("A browser session works only from the console's own pages. A script needs a key.");
}

/** Begins, checks and ends browser sessions. One belongs to a person, or to the key that was typed in. */
@Injectable()
export class SessionService {
  constructor(
    private readonly config: Config,
    private readonly sessions: SessionRepository,
    private readonly people: PersonRepository,
    private readonly oidc: OidcService,
    private readonly cookies: Cookies,
    private readonly log: Log,
  ) {}

  async beginForKey(response: Response, key_id: string, remember: boolean): Promise<void> {
    const seconds = KEY_SESSION_SECONDS[remember ? 'remembered' : 'brief'];
    await this.replace(response, await this.sessions.create({ key_id }, seconds), remember ? seconds : undefined);
  }

  async beginForPerson(response: Response, tokens: Tokens): Promise<void> {
    const { session_hours, recheck_seconds } = this.config.hosting.sign_in!;
    const { sub, exp, iat } = tokens.claims()!;
    const person_id = await this.admit(await this.oidc.describe(tokens, sub));
    const refreshToken = tokens.refresh_token;
    const recheck = refreshToken ? { refreshToken, seconds: recheck_seconds } : undefined;
    // With no way to ask again, the provider's word holds only for as long as it said.
    const seconds = Math.min(session_hours * HOUR_SECONDS, recheck ? Infinity : exp - iat);
    await this.replace(response, await this.sessions.create({ person_id }, seconds, recheck));
    this.log.info('signed in', { actor: person_id, rechecked: recheck !== undefined });
  }

  /** The request's session, once the provider's word on its person is recent. Null if it has ended. */
  async find(request: Request): Promise<StoredSession | null | undefined> {
    const token = this.cookies.read(request, COOKIE);
    if (!token) return undefined;
    requireOwnPage(request);
    for (const deadline = Date.now() + PROVIDER_TIMEOUT_SECONDS * 1000; ; await sleep(WAIT_FOR_CHECK_MS)) {
      const session = await this.findStored(token);
      if (!session?.due) return session;
      const refreshToken = await this.sessions.claimCheck(token, CHECK_SECONDS);
      if (refreshToken) {
        await this.recheck(token, session.person!.subject, refreshToken);
        return this.findStored(token);
      }
      // Another request is asking, perhaps at another gateway.
      if (Date.now() > deadline) throw providerAway();
    }
  }

  async end(response: Response): Promise<void> {
    await this.forget(response.req);
    this.cookies.remove(response, COOKIE);
  }

  /** A person's session does not outlast the provider's place in the config. */
  private async findStored(token: string): Promise<StoredSession | null> {
    const session = await this.sessions.find(token);
    if (!session || (session.person && session.person.issuer !== this.config.hosting.sign_in?.issuer)) return null;
    return session;
  }

  private async recheck(token: string, subject: string, refreshToken: string): Promise<void> {
    const next = { refreshToken, seconds: 0 };
    try {
      const tokens = await this.oidc.refresh(refreshToken);
      // The old one may be spent, so the new one is kept even if the rest fails.
      next.refreshToken = tokens.refresh_token ?? refreshToken;
      await this.admit(await this.oidc.describe(tokens, subject));
      next.seconds = this.config.hosting.sign_in!.recheck_seconds;
    } catch (error) {
      if (!(error instanceof SignInError)) throw error;
      if (error.failure === 'unreachable') throw providerAway();
      await this.sessions.delete(token);
    } finally {
      await this.sessions.releaseCheck(token, next);
    }
  }

  /** Stores the person's groups, which then hold for all their sessions, and returns their id. */
  private async admit(profile: Profile): Promise<string> {
    if (findMemberships(this.config.hosting.sign_in!.groups, profile.groups).size > 0) return this.people.save(profile);
    await this.people.clearGroups(profile);
    const remedy = 'If they are in a group that sign_in.groups names, check sign_in.groups_claim and sign_in.scopes.';
    this.log.warn('sign-in failed', { failure: 'no_project', remedy });
    throw new SignInError('no_project');
  }

  private async replace(response: Response, token: string, seconds?: number): Promise<void> {
    await this.forget(response.req);
    this.cookies.write(response, COOKIE, token, seconds);
  }

  private async forget(request: Request): Promise<void> {
    const token = this.cookies.read(request, COOKIE);
    if (token) await this.sessions.delete(token);
  }
}
