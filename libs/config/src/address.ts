import { z } from 'zod';

export const HttpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with https:// or http://', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, 'must hold no user or password');

/** The address at which people reach the gateway. */
export const PublicUrl = HttpUrl.refine(
  (url) => new URL(url).href === `${new URL(url).origin}/`,
  'must have no path, as in https://tutorgauge.example.org',
).transform((url) => new URL(url).origin);

/** Whether what is sent to this address is hidden from the network. */
export function isPrivateLine(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  return protocol === 'https:' || ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
}
