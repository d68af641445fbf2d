import type { Model, Provider } from '@tutorgauge/domain';

export type Env = Record<string, string | undefined>;

interface Host {
  address: string;
  addressEnv: string;
  /** The environment variables that may hold the key. One of them is enough. */
  keyEnvs: string[];
}

const host = (prefix: string, address: string, ...otherKeyEnvs: string[]): Host => ({
  address,
  addressEnv: `${prefix}_BASE_URL`,
  keyEnvs: [`${prefix}_API_KEY`, ...otherKeyEnvs],
});

export const HOSTS: Partial<Record<Provider, Host>> = {
  openai: host('OPENAI', 'https://api.openai.com/v1'),
  anthropic: host('ANTHROPIC', 'https://api.anthropic.com', 'ANTHROPIC_AUTH_TOKEN'),
  gemini: host('GEMINI', 'https://generativelanguage.googleapis.com/v1beta/openai', 'GOOGLE_API_KEY'),
  together: host('TOGETHER', 'https://api.together.ai/v1'),
  deepseek: host('DEEPSEEK', 'https://api.deepseek.com'),
  openrouter: host('OPENROUTER', 'https://openrouter.ai/api/v1'),
  ollama: { ...host('OLLAMA', 'http://127.0.0.1:11434/v1'), keyEnvs: [] },
};

/** Where a model's calls go, and with which key. */
export interface Endpoint {
  address: string;
  key?: string;
  keyEnv?: string;
  fetch?: typeof fetch;
  /** The entry's own, with their names in lower case and their variables read. */
  headers: Record<string, string>;
  /** The key and the headers' values that came from variables. None of them may be shown. */
  secrets: string[];
}

const read = (env: Env, name: string | undefined): string | undefined => (name && env[name]?.trim()) || undefined;

function listKeyVariables(model: Model): string[] {
  if (model.api_key_env) return [model.api_key_env];
  // The provider's own key must not travel to another address.
  return model.base_url ? [] : (HOSTS[model.provider]?.keyEnvs ?? []);
}

/** The variables that the model's headers are read from. */
export const listHeaderVariables = ({ headers = {} }: Model): string[] =>
  Object.values(headers).flatMap((value) => (typeof value === 'string' ? [] : value.env));

export function resolveEndpoint(model: Model, env: Env): Endpoint {
  const known = HOSTS[model.provider];
  const keyEnv = listKeyVariables(model).find((name) => read(env, name));
  const address = model.url ?? model.base_url ?? read(env, known?.addressEnv) ?? known?.address ?? '';
  const headers = Object.entries(model.headers ?? {}).map(
    ([name, value]) => [name.toLowerCase(), typeof value === 'string' ? value : (read(env, value.env) ?? '')] as const,
  );
  const secrets = [keyEnv, ...listHeaderVariables(model)].flatMap((name) => read(env, name) ?? []);
  return { address, key: read(env, keyEnv), keyEnv, headers: Object.fromEntries(headers), secrets };
}

/** What is wrong with the model's key and how to mend it, as far as can be known without a call. */
export function missingKey(model: Model, env: Env = process.env): string | undefined {
  const [wanted] = listKeyVariables(model);
  const { key, keyEnv } = resolveEndpoint(model, env);
  if (wanted && !key) return `${model.name} needs a key. Set the environment variable ${wanted}.`;
  const unset = listHeaderVariables(model).find((name) => !read(env, name));
  if (unset) return `${model.name} needs a value for a header. Set the environment variable ${unset}.`;
  const broken = [keyEnv, ...listHeaderVariables(model)].find((name) => /[^\x20-\x7e]/.test(read(env, name) ?? ''));
  if (broken) return `The key for ${model.name} holds a line break or a character outside ASCII. Set ${broken} again.`;
  return undefined;
}

/** The address that receives the model's text, safe to show. Null for a built-in part, or if it is not an address. */
export function findAddress(model: Model, env: Env = process.env): string | null {
  const { address } = resolveEndpoint(model, env);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return null;
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/$/, '');
}

/** Whether the model is the provider's own, and not a server that only speaks its protocol. */
export const isHostedBy = (provider: Provider, model: Model): boolean => model.provider === provider && !model.base_url;

export function isSelfHosted({ provider, base_url }: Pick<Model, 'provider' | 'base_url'>): boolean {
  return base_url !== undefined || provider === 'ollama';
}

export function canBatch(model: Model): boolean {
  return isHostedBy('openai', model) || isHostedBy('anthropic', model);
}

/** Each SDK adds the headers that its variable lists, often credentials, to any request. A null value takes one off. */
export function withoutCustomHeaders(variable: string): Record<string, null> {
  const lines = (process.env[variable] ?? '').split('\n').filter((line) => line.includes(':'));
  return Object.fromEntries(lines.map((line) => [line.slice(0, line.indexOf(':')).trim(), null]));
}

/** The SDKs append a path to their base URL, so a query such as Azure's `api-version` must be given apart. */
export function splitAddress(address: string): { baseURL: string; defaultQuery: Record<string, string> } {
  const { origin, pathname, searchParams } = new URL(address);
  return { baseURL: origin + pathname, defaultQuery: Object.fromEntries(searchParams) };
}
