import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { type Batch, BatchApi } from './batches';
import { complete, type ProviderRequest, type Reply, type RequestBody, parseRequest } from './exchange';
import { PromptCache } from './prompt-cache';
import { errorBody, WIRES } from './wire';

type Scripted = string | Reply | undefined;

export interface ProviderOptions {
  /** Undefined leaves the default: an instance of the schema if there is one, or else a short sentence. */
  reply?: (request: ProviderRequest) => Scripted | Promise<Scripted>;
  latencyMs?: number;
  /** Requests beyond this many at once wait their turn. Fixed at the start. */
  slots?: number;
  /** Requests beyond this many at once get 429. */
  maxConcurrent?: number;
  /** Requests beyond this many in any one second get 429, with `retry-after: 1` and no other hint. */
  callsPerSecond?: number;
  /** Batches run until their `end()` is called. Otherwise they end at once. */
  holdBatches?: boolean;
  /** Bills input by the providers' caching rules, for prefixes of at least this many tokens. */
  cacheMinimum?: number;
  /** Asked for each new OpenAI batch. It fails as a whole with the error that this gives. */
  failBatch?: (requests: ProviderRequest[]) => { code: string; message: string } | undefined;
  /** Asked for each batch that is sent. What it gives is the status of the reply, and whether the batch is made anyway. */
  failSending?: () => { status: number; accepted: boolean } | undefined;
  /** False keeps `requests` empty, for benchmarks. */
  record?: boolean;
}

export interface StandInProvider {
  url: string;
  /** For a model's `url`. It answers `{"reply": "…"}`. */
  tutorUrl: string;
  /** Points both SDKs here, with dummy keys. */
  env: Record<string, string>;
  /** Read for each request, so a test can change them as it goes. */
  options: ProviderOptions;
  /** In order of arrival, without those that a rate limit turned away. */
  requests: ProviderRequest[];
  counts: { received: number; rateLimited: number; answered: number; inFlight: number; peakInFlight: number };
  batches: Batch[];
  /** OpenAI's files, by id. */
  files: Map<string, string>;
  close(): Promise<void>;
}

const ROUTES: Record<string, ProviderRequest['protocol']> = {
  '/v1/chat/completions': 'openai',
  '/v1/messages': 'anthropic',
  '/tutor': 'url',
};

function send(response: ServerResponse, status: number, body: unknown, headers?: Record<string, string>): void {
  const isText = typeof body === 'string';
  response.writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers });
  response.end(isText ? body : JSON.stringify(body));
}

/** Resolves to whether the request got a whole answer. */
async function respond(request: ProviderRequest, reply: Reply, response: ServerResponse): Promise<boolean> {
  if (reply.stall === 'headers') return false;
  const status = (request.status = reply.status ?? 200);
  if (status !== 200 || reply.body !== undefined) {
    send(response, status, reply.body ?? errorBody(status), reply.headers);
    return status === 200;
  }
  const wire = WIRES[request.protocol];
  const completion = complete(request, reply);
  const opening = wire.open(completion);
  const pieces = completion.pieces.map((piece) => wire.piece(piece, completion));
  if (reply.stall || reply.cut) {
    response.writeHead(200, { 'content-type': wire.type }).write(opening + (pieces[0] ?? ''), () => {
      // A tutor's reply has no stop reason, so only a dropped connection can show that it was cut.
      if (reply.cut === 'reset' || (reply.cut && request.protocol === 'url')) response.destroy();
      else if (reply.cut) response.end();
    });
    return false;
  }
  request.usage = completion.usage;
  if (request.protocol !== 'url' && !request.body['stream']) {
    send(response, 200, wire.whole(completion), reply.headers);
    return true;
  }
  response.writeHead(200, { 'content-type': wire.type, ...reply.headers });
  let unsent = opening;
  for (const piece of pieces) {
    unsent += piece;
    if (!reply.gapMs) continue;
    response.write(unsent);
    unsent = '';
    await sleep(reply.gapMs, undefined, { ref: false });
  }
  response.end(unsent + wire.close(completion));
  return true;
}

/** Starts a model provider on a free loopback port. It speaks Chat Completions, Messages, both batch APIs, and as a tutor. */
export async function startProvider(options: ProviderOptions = {}): Promise<StandInProvider> {
  const requests: ProviderRequest[] = [];
  const counts = { received: 0, rateLimited: 0, answered: 0, inFlight: 0, peakInFlight: 0 };
  const inSlot = pLimit(options.slots ?? Infinity);
  const cache = new PromptCache();
  const admissions: number[] = [];

  const record = (request: ProviderRequest): ProviderRequest => {
    if (options.record !== false) requests.push(request);
    return request;
  };
  const decide = async (request: ProviderRequest): Promise<Reply> => {
    const scripted = await options.reply?.(request);
    const reply = typeof scripted === 'string' ? { text: scripted } : (scripted ?? {});
    return options.cacheMinimum === undefined ? reply : { usage: cache.bill(request, options.cacheMinimum), ...reply };
  };
  const batchApi = new BatchApi((request) => decide(record(request)), options);

  function admit(): boolean {
    if (counts.inFlight >= (options.maxConcurrent ?? Infinity)) return false;
    if (options.callsPerSecond === undefined) return true;
    const now = performance.now();
    while ((admissions[0] ?? now) <= now - 1000) admissions.shift();
    return admissions.length < options.callsPerSecond && admissions.push(now) > 0;
  }

  async function handle(incoming: IncomingMessage, content: Buffer, response: ServerResponse): Promise<void> {
    const path = incoming.url?.split('?')[0] ?? '';
    const protocol = ROUTES[path.replace(/^\/openai\/(deployments\/[^/]+|v1)/, '/v1')];
    if (!protocol) {
      const fault = incoming.method === 'POST' && path.endsWith('/batches') ? options.failSending?.() : undefined;
      const body = fault?.accepted === false ? undefined : await batchApi.handle(incoming, path, content);
      if (fault) return send(response, fault.status, errorBody(fault.status));
      return send(response, body === undefined ? 404 : 200, body ?? errorBody(404));
    }
    counts.received++;
    if (!admit()) {
      counts.rateLimited++;
      return send(response, 429, errorBody(429), { 'retry-after': '1' });
    }
    counts.peakInFlight = Math.max(counts.peakInFlight, ++counts.inFlight);
    response.once('close', () => counts.inFlight--);
    const body = JSON.parse(content.toString()) as RequestBody;
    const request = record({ ...parseRequest(protocol, body, incoming.headers), url: incoming.url });
    await inSlot(async () => {
      const reply = await decide(request);
      const delayMs = reply.delayMs ?? options.latencyMs;
      if (delayMs) await sleep(delayMs, undefined, { ref: false });
      if (await respond(request, reply, response)) counts.answered++;
    });
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    const chunks: Buffer[] = [];
    incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
    incoming.on('end', () => {
      handle(incoming, Buffer.concat(chunks), response).catch((error: unknown) =>
        response.headersSent ? response.destroy() : send(response, 500, { error: { message: String(error) } }),
      );
    });
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    tutorUrl: `${url}/tutor`,
    env: {
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: 'stand-in-openai-key',
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'stand-in-anthropic-key',
    },
    options,
    requests,
    counts,
    batches: batchApi.batches,
    files: batchApi.files,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
