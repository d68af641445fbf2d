import { InputError } from '@tutorgauge/domain';

const read = (name: string): string => (process.env[name.toLowerCase()] || process.env[name] || '').trim();

function readProxy(name: string): string {
  const value = read(name);
  // As curl does, take `proxy:3128` for an HTTP address.
  const address = value && !value.includes('://') ? `http://${value}` : value;
  if (!address || (/^(https?|socks5?):/i.test(address) && URL.canParse(address))) return address;
  // The value may hold a password, so it is not shown.
  throw new InputError(`${name} is not a proxy's address. Write it as http://proxy.internal:3128, or unset it.`);
}

/** Sends every `fetch` of this process, the SDKs' and the Hub's included, by HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
export async function useProxy(): Promise<void> {
  const [httpProxy, httpsProxy] = [readProxy('HTTP_PROXY'), readProxy('HTTPS_PROXY')];
  if (!httpProxy && !httpsProxy) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import('undici');
  // Most proxies allow a tunnel only to port 443, so plain HTTP is forwarded instead.
  setGlobalDispatcher(new EnvHttpProxyAgent({ httpProxy, httpsProxy, proxyTunnel: false }));
}

/** Keeps a command's own gateway, and so its token and data, from the proxy. The agent reads the list at each request. */
export function bypassProxy(url: string): void {
  const [hosts, { host }] = [read('NO_PROXY'), new URL(url)];
  if (hosts !== '*' && !hosts.split(',').includes(host)) process.env['no_proxy'] = `${hosts},${host}`;
}
