import { Injectable } from '@nestjs/common';
import { Config, type SignInConfig } from '@tutorgauge/config';
import { describeCauses, findConnectionRemedy, InputError, type SignInFailure } from '@tutorgauge/domain';
import { Log, Scope } from '@tutorgauge/service';
import type { Profile } from '@tutorgauge/store';
import * as oidc from 'openid-client';
import { readClaim, readProfile } from './profile';

export const PROVIDER_TIMEOUT_SECONDS = 10;
/** Where the provider sends people back to. */
export const CALLBACK_PATH = '/auth/callback';

/** What ties the provider's answer to the browser that asked for it. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export type Tokens = oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers;

export class SignInError extends Error {
  override readonly name = 'SignInError';

  constructor(readonly failure: SignInFailure) {
    super(failure);
  }
}

/** Speaks OpenID Connect with the operator's provider. Whatever fails is logged, and thrown as a `SignInError`. */
@Injectable()
export class OidcService {
  private discovered?: Promise<oidc.Configuration>;

  constructor(
    private readonly config: Config,
    private readonly log: Log,
    scope: Scope,
  ) {
    const variable = config.hosting.sign_in?.client_secret_env;
    if (scope.serving && variable && !process.env[variable]?.trim())
      throw new InputError(`sign_in.client_secret_env names ${variable}, which is not set. Give it to the gateway.`);
  }

  /** The address at which the person signs in. `again` asks for their password even if the provider knows them. */
  async begin(again: boolean): Promise<{ url: string; checks: Checks }> {
    const checks = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const parameters = {
      redirect_uri: this.callback.href,
      scope: [...new Set(['openid', ...this.settings.scopes])].join(' '),
      state: checks.state,
      nonce: checks.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
      code_challenge_method: 'S256',
      ...(again && { prompt: 'login' }),
    };
    return { url: await this.ask((provider) => oidc.buildAuthorizationUrl(provider, parameters).href), checks };
  }

  /** `search` is the query with which the provider sent the person back. */
  redeem(search: string, { state, nonce, verifier }: Checks): Promise<Tokens> {
    const expected = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    return this.ask((provider) => oidc.authorizationCodeGrant(provider, new URL(search, this.callback), expected));
  }

  refresh(refreshToken: string): Promise<Tokens> {
    return this.ask((provider) => oidc.refreshTokenGrant(provider, refreshToken));
  }

  /** Some providers put the groups and the name in the ID token, and others give them at the userinfo endpoint. */
  describe(tokens: Tokens, subject: string): Promise<Profile> {
    return this.ask(async (provider) => {
      const claims = tokens.claims();
      if (claims && claims.sub !== subject) throw new Error('The refreshed ID token is about someone else.');
      const isWhole = claims?.['name'] !== undefined && readClaim(claims, this.settings.groups_claim) !== undefined;
      const asks = !isWhole && provider.serverMetadata().userinfo_endpoint;
      const more = asks ? await oidc.fetchUserInfo(provider, tokens.access_token, subject) : {};
      return readProfile(this.settings, subject, { ...claims, ...more });
    });
  }

  private get settings(): SignInConfig {
    return this.config.hosting.sign_in!;
  }

  private get callback(): URL {
    return new URL(CALLBACK_PATH, this.config.hosting.public_url);
  }

  /** The provider is discovered on first use, so that keys work while it is away. */
  private async ask<T>(request: (provider: oidc.Configuration) => T | Promise<T>): Promise<T> {
    const provider = await (this.discovered ??= this.discover()).catch((error: unknown) => {
      this.discovered = undefined;
      throw this.report(error, 'unreachable');
    });
    try {
      return await request(provider);
    } catch (error) {
      throw this.report(error, classify(error));
    }
  }

  private discover(): Promise<oidc.Configuration> {
    const { issuer, client_id, client_secret_env, client_auth } = this.settings;
    const secret = client_secret_env && process.env[client_secret_env]?.trim();
    const withSecret = client_auth === 'basic' ? oidc.ClientSecretBasic : oidc.ClientSecretPost;
    return oidc.discovery(new URL(issuer), client_id, undefined, secret ? withSecret(secret) : oidc.None(), {
      timeout: PROVIDER_TIMEOUT_SECONDS,
      // The config allows plain HTTP on loopback alone.
      execute: new URL(issuer).protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
    });
  }

  private report(error: unknown, failure: SignInFailure): SignInError {
    const cause = describeCauses(error);
    const { error: provider_error } = error as { error?: string };
    this.log.warn('sign-in failed', { failure, cause, provider_error, remedy: findConnectionRemedy(cause) });
    return new SignInError(failure);
  }
}

/** `unreachable` is whatever is no word on the person, so that a provider's bad minute ends nobody's session. */
function classify(error: unknown): SignInFailure {
  if (error instanceof oidc.AuthorizationResponseError) return error.error === 'access_denied' ? 'denied' : 'invalid';
  const { code, status, cause } = error as { code?: string; status?: number; cause?: { status?: number } };
  const answered = status ?? cause?.status ?? 0;
  // A fetch that gets no answer throws a TypeError.
  const isAway = error instanceof TypeError || code === 'OAUTH_TIMEOUT' || answered === 429 || answered >= 500;
  return isAway ? 'unreachable' : 'invalid';
}
