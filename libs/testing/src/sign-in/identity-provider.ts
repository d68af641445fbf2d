import { generateKeyPairSync } from 'node:crypto';
import type { Configuration } from 'oidc-provider';
import { serveOnLoopback, type LoopbackServer } from '../servers/loopback';

const CLIENT = { client_id: 'tutorgauge', client_secret: 'a client secret for tests' };
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form><label>User <input name="user"></label><button>Continue</button></form></html>`;

export interface IdentityProvider extends LoopbackServer {
  /** By user name, which is all that signing in takes. A test may change them at any time. */
  accounts: Map<string, { name?: string; groups?: string[] }>;
  options: { refreshTokens: boolean; idTokenSeconds: number; isDown: boolean };
  /** How many refresh tokens it has been sent. */
  refreshes: number;
  /** For `sign_in` in the config, and for the gateway's environment. */
  config: { issuer: string; client_id: string; client_secret_env: string };
  env: Record<string, string>;
}

/**
 * A real OpenID Connect server for the gateway at `publicUrl`. It gives groups at its userinfo endpoint unless told
 * otherwise, and revokes a grant whose refresh token is used twice.
 */
export async function startIdentityProvider(
  publicUrl: string,
  { groupsInIdToken = false } = {},
): Promise<IdentityProvider> {
  const { Provider } = await import('oidc-provider');
  const server = await serveOnLoopback((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, server.url);
    const user = searchParams.get('user');
    if (self.options.isDown) response.writeHead(503).end();
    else if (!pathname.startsWith('/interaction/')) void answer(request, response);
    else if (!user) response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);
    else {
      const result = self.accounts.has(user) ? { login: { accountId: user } } : { error: 'access_denied' };
      void provider.interactionFinished(request, response, result);
    }
  });
  const self: IdentityProvider = {
    ...server,
    accounts: new Map(),
    options: { refreshTokens: true, idTokenSeconds: 3600, isDown: false },
    refreshes: 0,
    config: { issuer: server.url, client_id: CLIENT.client_id, client_secret_env: 'OIDC_CLIENT_SECRET' },
    env: { OIDC_CLIENT_SECRET: CLIENT.client_secret },
  };
  const provider = new Provider(server.url, configure(self, publicUrl, groupsInIdToken));
  const answer = provider.callback();
  provider.on('refresh_token.consumed', () => self.refreshes++);
  return self;
}

function configure(
  { accounts, options }: IdentityProvider,
  publicUrl: string,
  groupsInIdToken: boolean,
): Configuration {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  return {
    clients: [
      {
        ...CLIENT,
        redirect_uris: [`${publicUrl}/auth/callback`],
        grant_types: ['authorization_code', 'refresh_token'],
        token_endpoint_auth_method: 'client_secret_post',
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['a cookie key for tests'] },
    claims: { openid: ['sub'], profile: ['name', 'groups'], email: ['email'] },
    conformIdTokenClaims: !groupsInIdToken,
    // Its own pages load a font from another host.
    features: { devInteractions: { enabled: false }, userinfo: { enabled: !groupsInIdToken } },
    renderError: (context, { error }) => void (context.body = error),
    pkce: { required: () => true },
    issueRefreshToken: () => options.refreshTokens,
    rotateRefreshToken: true,
    ttl: {
      IdToken: () => options.idTokenSeconds,
      AccessToken: 3600,
      RefreshToken: 3600,
      Grant: 3600,
      Interaction: 3600,
      Session: 3600,
    },
    findAccount: (_, sub) =>
      accounts.has(sub)
        ? { accountId: sub, claims: () => ({ sub, email: `${sub}@school.example`, ...accounts.get(sub) }) }
        : undefined,
    // Nobody is asked to consent to their own company's application.
    async loadExistingGrant({ oidc }) {
      const grant = new oidc.provider.Grant({ clientId: CLIENT.client_id, accountId: oidc.session!.accountId });
      grant.addOIDCScope('openid profile email');
      await grant.save();
      return grant;
    },
  };
}
