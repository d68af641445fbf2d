import type { Exchange, Model } from '@tutorgauge/domain';
import { type Env, resolveEndpoint } from '../endpoint';

const HIDDEN = '[hidden]';
const SECRET_NAME = /key|token|auth|secret|pass|cookie|sig|cred|jwt/i;
const PLAIN_NAME = /^(content-type|accept|(api|anthropic)-version)$/i;
/** Credentials that a server hands out. A short `token` is a piece of a streamed text. */
const ISSUED = /("[\w-]{0,40}(?:secret|password|api.?key|token|jwt)"\s*:\s*")[^"\s]{16,}/gi;

/** The texts under secret-sounding names, at any depth. */
function findSecrets(value: unknown, name = ''): string[] {
  if (typeof value === 'string') return SECRET_NAME.test(name) && !value.includes('{{') ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => findSecrets(item, key));
}

/** The forms in which a server may echo a secret. */
function spell(secret: string): string[] {
  const escaped = JSON.stringify(secret).slice(1, -1);
  const base64 = Buffer.from(secret).toString('base64').replace(/=+$/, '');
  return [secret, escaped, escaped.replaceAll('/', '\\/'), encodeURIComponent(secret), base64];
}

/** Hides a model's credentials: in the headers and addresses that carry them, and wherever they are echoed. */
export class Redactor {
  private readonly secrets: string[];
  private readonly plainHeaders: string[];

  constructor(model: Model, env: Env) {
    const { address, secrets: fromEnv } = resolveEndpoint(model, env);
    const headers = Object.entries(model.headers ?? {});
    const queries = [address, model.session?.url ?? ''].flatMap((url) => [...(URL.parse(url)?.searchParams ?? [])]);
    const secrets = [
      ...fromEnv,
      ...findSecrets([model.headers, model.body, model.session?.body, model.params]),
      ...queries.flatMap(([name, value]) =>
        SECRET_NAME.test(name) || (value.length >= 16 && !PLAIN_NAME.test(name)) ? value : [],
      ),
    ];
    this.secrets = secrets
      .flatMap((secret) => [secret, secret.replace(/^(bearer|basic|token) +/i, '')])
      .filter(Boolean)
      .flatMap(spell)
      .sort((one, other) => other.length - one.length);
    this.plainHeaders = headers.flatMap(([name, value]) =>
      typeof value === 'string' && !SECRET_NAME.test(name) ? name.toLowerCase() : [],
    );
  }

  text(text: string): string {
    return this.secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text).replace(ISSUED, `$1${HIDDEN}`);
  }

  address(url: string): string {
    const { origin, pathname, searchParams } = new URL(url);
    const query = [...searchParams].map(([name, value]) =>
      value === '' ? HIDDEN : `${name}=${PLAIN_NAME.test(name) ? value : HIDDEN}`,
    );
    return origin + this.text(pathname) + (query.length > 0 ? `?${query.join('&')}` : '');
  }

  /** A value is shown only when it is known to be no secret. */
  headers(headers: Headers): Exchange['request']['headers'] {
    const isPlain = (name: string): boolean => PLAIN_NAME.test(name) || this.plainHeaders.includes(name);
    const telling = [...headers].filter(([name]) => !/^(x-stainless-|user-agent$)/.test(name));
    return Object.fromEntries(telling.map(([name, value]) => [name, isPlain(name) ? this.text(value) : HIDDEN]));
  }
}
