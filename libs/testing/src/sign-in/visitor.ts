import { createClient, type Client } from '@tutorgauge/client';
import { PROJECT_HEADER, SESSION_HEADER } from '@tutorgauge/domain';

/** As much of a browser as signing in takes: it keeps cookies, and follows redirects one at a time. */
export class Visitor {
  readonly cookies = new Map<string, string>();
  /** Every `Set-Cookie` header that it got. */
  readonly setCookies: string[] = [];

  constructor(private readonly url: string) {}

  /** What the console sends with each request. */
  get headers(): Record<string, string> {
    const cookie = [...this.cookies].map(([name, value]) => `${name}=${value}`).join('; ');
    return { cookie, [SESSION_HEADER]: 'tutorgauge' };
  }

  client(project?: string): Client {
    return createClient({ url: this.url, headers: { ...this.headers, ...(project && { [PROJECT_HEADER]: project }) } });
  }

  async send(address: string | URL, method = 'GET', headers: Record<string, string> = {}): Promise<Response> {
    const init = { method, headers: { ...this.headers, ...headers }, redirect: 'manual' } as const;
    const response = await fetch(new URL(address, this.url), init);
    for (const line of response.headers.getSetCookie()) {
      const [, name = '', value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      this.setCookies.push(line);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  /** Where an address sends the visitor next. */
  async follow(address: string | URL): Promise<URL> {
    const response = await this.send(address);
    const [location, body] = [response.headers.get('location'), await response.text()];
    if (!location) throw new Error(`${String(address)} answered ${response.status}: ${body}`);
    return new URL(location, response.url);
  }

  /** Signs in at the provider, and returns the callback's address without opening it. */
  async authorise(user: string, to = '/'): Promise<URL> {
    let next = await this.follow(`/auth/login?${new URLSearchParams({ to }).toString()}`);
    while (!next.search.includes('sign_in=') && next.pathname !== '/auth/callback') {
      if (next.pathname.startsWith('/interaction/')) next.searchParams.set('user', user);
      next = await this.follow(next);
    }
    return next;
  }

  /** Returns the address at which the person ends up. */
  async signIn(user: string, to?: string): Promise<URL> {
    const { pathname, search } = await this.authorise(user, to);
    return this.follow(pathname + search);
  }

  signInWithKey(key: string): Promise<Response> {
    return this.send('/auth/key', 'POST', { authorization: `Bearer ${key}` });
  }
}
