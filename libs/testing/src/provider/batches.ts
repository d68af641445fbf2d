import type { IncomingMessage } from 'node:http';
import { complete, type ProviderRequest, type Reply, type RequestBody, parseRequest } from './exchange';
import type { ProviderOptions } from './server';
import { errorBody, WIRES } from './wire';

export interface Batch {
  id: string;
  protocol: 'openai' | 'anthropic';
  requests: ProviderRequest[];
  state: 'running' | 'ended' | 'expired' | 'cancelled' | 'failed';
  error?: object;
  createdAt: Date;
  metadata?: object;
  /** Ends a held batch. With `answered`, it expires after that many requests. */
  end(answered?: number): Promise<void>;
}

interface Item {
  custom_id: string;
  body?: RequestBody;
  params?: RequestBody;
}

/** Both providers' batch APIs, and the part of OpenAI's files API that they need. */
export class BatchApi {
  readonly batches: Batch[] = [];
  readonly files = new Map<string, string>();
  private readonly inputs = new Map<string, string>();
  private readonly uploads: { id: string; filename: string; created_at: number }[] = [];

  constructor(
    private readonly decide: (request: ProviderRequest) => Promise<Reply>,
    private readonly options: ProviderOptions,
  ) {}

  /** The response's body, or undefined when there is no such thing. */
  async handle(incoming: IncomingMessage, path: string, content: Buffer): Promise<unknown> {
    const json = (): unknown => JSON.parse(content.toString());
    const listed = incoming.method === 'GET' && this.list(incoming, path);
    if (listed) return { data: listed.reverse(), has_more: false };
    if (path === '/v1/files') {
      const headers = { 'content-type': incoming.headers['content-type'] ?? '' };
      const form = await new Response(new Uint8Array(content), { headers }).formData();
      const id = `file-${this.uploads.length + 1}`;
      const file = form.get('file') as File;
      this.uploads.push({ id, filename: file.name, created_at: Math.floor(Date.now() / 1000) });
      this.files.set(id, await file.text());
      return { id, object: 'file' };
    }
    if (path === '/v1/messages/batches')
      return this.create('anthropic', (json() as { requests: Item[] }).requests, incoming);
    if (path === '/v1/batches') {
      const { input_file_id, metadata } = json() as { input_file_id: string; metadata?: object };
      const lines = this.files.get(input_file_id)?.trim().split('\n');
      return (
        lines &&
        this.create(
          'openai',
          lines.map((line) => JSON.parse(line) as Item),
          incoming,
          input_file_id,
          metadata,
        )
      );
    }

    const [, kind, id = '', action] = /^\/v1\/(?:messages\/)?(files|batches)\/([^/]+)(?:\/(\w+))?$/.exec(path) ?? [];
    if (incoming.method === 'DELETE') return this.files.delete(id) ? { id, deleted: true } : undefined;
    if (kind === 'files' || action === 'results') return this.files.get(id);
    const batch = this.batches.find((known) => known.id === id);
    if (batch?.state === 'running' && action === 'cancel') {
      await batch.end(0);
      batch.state = 'cancelled';
    }
    return batch && this.describe(batch, incoming);
  }

  private list(incoming: IncomingMessage, path: string): object[] | undefined {
    if (path === '/v1/files') return this.uploads.filter(({ id }) => this.files.has(id));
    const protocol = { '/v1/batches': 'openai', '/v1/messages/batches': 'anthropic' }[path];
    if (!protocol) return undefined;
    return this.batches.filter((batch) => batch.protocol === protocol).map((batch) => this.describe(batch, incoming));
  }

  private async create(
    protocol: Batch['protocol'],
    items: Item[],
    incoming: IncomingMessage,
    input = '',
    metadata?: object,
  ): Promise<object> {
    const requests = items.map((item) =>
      parseRequest(protocol, item.body ?? item.params ?? {}, incoming.headers, true),
    );
    const batch: Batch = {
      id: `batch_${this.batches.length + 1}`,
      protocol,
      requests,
      state: 'running',
      createdAt: new Date(),
      metadata,
      end: async (answered = Infinity) => {
        if (batch.state !== 'running') return;
        const results = await Promise.all(
          requests.map((request, index) => this.buildResult(request, index < answered)),
        );
        const lines = results.map(
          (result, index) => result && JSON.stringify({ custom_id: items[index]?.custom_id, ...result }),
        );
        // Results come in any order.
        const isError = (index: number): boolean => protocol === 'openai' && requests[index]?.status !== 200;
        const toFile = (errors: boolean): string =>
          lines
            .filter((line, index) => line && isError(index) === errors)
            .reverse()
            .join('\n');
        this.files.set(batch.id, toFile(false));
        if (toFile(true)) this.files.set(`${batch.id}-errors`, toFile(true));
        batch.state = answered < requests.length ? 'expired' : 'ended';
      },
    };
    this.batches.push(batch);
    this.inputs.set(batch.id, input);
    const created = this.describe(batch, incoming);
    batch.error = protocol === 'openai' ? this.options.failBatch?.(requests) : undefined;
    if (batch.error) batch.state = 'failed';
    if (!this.options.holdBatches) await batch.end();
    return created;
  }

  private async buildResult(request: ProviderRequest, inTime: boolean): Promise<object | undefined> {
    const isOpenAi = request.protocol === 'openai';
    if (!inTime) return isOpenAi ? { error: { code: 'batch_expired' } } : { result: { type: 'expired' } };
    const reply = await this.decide(request);
    request.status = reply.status ?? 200;
    if (request.status !== 200) {
      const error = reply.body ?? errorBody(request.status);
      return isOpenAi
        ? { response: { status_code: request.status, body: error } }
        : { result: { type: 'errored', error } };
    }
    const completion = complete(request, reply);
    request.usage = completion.usage;
    const body = WIRES[request.protocol].whole(completion);
    return isOpenAi ? { response: { status_code: 200, body } } : { result: { type: 'succeeded', message: body } };
  }

  private describe(
    { id, protocol, state, error, requests, createdAt, metadata }: Batch,
    incoming: IncomingMessage,
  ): object {
    const running = state === 'running';
    if (protocol === 'anthropic') {
      const results_url = running ? null : `http://${incoming.headers.host}/v1/messages/batches/${id}/results`;
      const request_counts = { processing: 0, succeeded: 0, errored: 0, canceled: 0, expired: 0 };
      for (const { status } of requests)
        request_counts[running ? 'processing' : status === 200 ? 'succeeded' : status ? 'errored' : 'expired']++;
      const processing_status = running ? 'in_progress' : 'ended';
      return { id, processing_status, results_url, request_counts, created_at: createdAt.toISOString() };
    }
    const status = running ? 'in_progress' : state === 'ended' ? 'completed' : state;
    return {
      id,
      status,
      metadata,
      created_at: Math.floor(createdAt.getTime() / 1000),
      input_file_id: this.inputs.get(id),
      output_file_id: this.files.get(id) ? id : null,
      error_file_id: this.files.has(`${id}-errors`) ? `${id}-errors` : null,
      errors: error && { data: [error] },
    };
  }
}
