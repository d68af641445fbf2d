import { createHash } from 'node:crypto';
import { HttpUrl, type WebhookConfig } from '@tutorgauge/config';
import { checked, describeCauses, findConnectionRemedy, InputError } from '@tutorgauge/domain';
import { Webhook as Signer } from 'standardwebhooks';
import type { Message } from './message';
import { toSlack } from './slack';

/** A webhook of the config, with what the environment adds to it. */
export interface Receiver extends WebhookConfig {
  /** The same in every process, and after a change to anything but its address. */
  id: string;
  url: string;
  signer: Signer | null;
}

export function resolveReceiver(all: WebhookConfig[], index: number, env = process.env): Receiver {
  const webhook = all[index]!;
  const read = (field: 'url_env' | 'secret_env'): string => {
    const value = env[webhook[field]!]?.trim();
    if (value) return value;
    throw new InputError(
      `webhooks.${index}.${field} names ${webhook[field]}, which is not set. Give it to the gateway.`,
    );
  };
  const address = ({ url, url_env }: WebhookConfig): string => url ?? url_env!;
  const twinsBefore = all.slice(0, index).filter((other) => address(other) === address(webhook)).length;
  return {
    ...webhook,
    id: createHash('sha256')
      .update(`${twinsBefore} ${address(webhook)}`)
      .digest('hex'),
    url: webhook.url ?? checked(HttpUrl, read('url_env'), webhook.url_env!),
    signer: webhook.secret_env ? createSigner(read('secret_env'), webhook.secret_env) : null,
  };
}

function createSigner(secret: string, variable: string): Signer {
  try {
    return new Signer(secret);
  } catch {
    throw new InputError(
      `${variable} is no Standard Webhooks secret. \`echo "whsec_$(openssl rand -base64 32)"\` makes one.`,
    );
  }
}

/** Sends a message once. Returns why it failed, in words that hold nothing of the address or the receiver's answer. */
export async function post(
  receiver: Receiver,
  id: string,
  message: Message,
  cutOff: AbortSignal,
): Promise<string | null> {
  const { url, signer, format, timeout_seconds } = receiver;
  const [body, now] = [JSON.stringify(format === 'slack' ? toSlack(message) : message), new Date()];
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    ...(signer && { 'webhook-signature': signer.sign(id, now, body) }),
  };
  const timeout = AbortSignal.timeout(Math.ceil(timeout_seconds * 1000));
  try {
    // A redirect is a failure, since only the operator names an address.
    const signal = AbortSignal.any([timeout, cutOff]);
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
    await response.body?.cancel();
    return response.ok ? null : `The receiver answered ${response.status}.`;
  } catch (error) {
    if (timeout.aborted) return `The receiver did not answer within ${timeout_seconds} s.`;
    if (cutOff.aborted) return 'The sender stopped before the receiver answered.';
    const { code = 'no connection' } = Object((error as Error).cause) as { code?: string };
    return `The receiver cannot be reached (${code}). ${findConnectionRemedy(describeCauses(error)) ?? ''}`.trim();
  }
}
