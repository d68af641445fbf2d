import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { serveOnLoopback, type LoopbackServer } from './loopback';

const KEY = Buffer.from('thirty-two bytes for the tests..');
export const WEBHOOK_SECRET = `whsec_${KEY.toString('base64')}`;

export interface Received {
  /** The whole address if the request came to it as to a proxy. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  /** Checked by the formula of Standard Webhooks, and not by the library that signs. */
  isSigned: boolean;
}

export interface WebhookReceiver extends LoopbackServer {
  received: Received[];
  /** The status to answer with. Null leaves the request hanging. */
  reply: (request: Received) => number | null;
}

export async function startWebhookReceiver(): Promise<WebhookReceiver> {
  const server = await serveOnLoopback((incoming, response) => {
    void text(incoming).then((body) => {
      const { url: path = '', headers } = incoming;
      const signed = [headers['webhook-id'], headers['webhook-timestamp'], body].join('.');
      const isSigned =
        headers['webhook-signature'] === `v1,${createHmac('sha256', KEY).update(signed).digest('base64')}`;
      const request = { path, headers, body, isSigned };
      receiver.received.push(request);
      const status = receiver.reply(request);
      if (status !== null) response.writeHead(status, { location: `${server.url}/elsewhere` }).end();
    });
  });
  const receiver: WebhookReceiver = { ...server, received: [], reply: () => 204 };
  return receiver;
}
