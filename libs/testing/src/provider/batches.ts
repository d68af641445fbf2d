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
  private uploads = 0;

  constructor(
    private readonly decide: (request: ProviderRequest) => Promise<Reply>,
    private readonly options: ProviderOptions,
  ) {}

  /** The response's body, or undefined when there is no such thing. */
  async handle(incoming: IncomingMessage, path: string, content: Buffer): Promise<unknown> {
    const json = (): unknown => JSON.parse(content.toString());
    if (path === '/v1/files') {
      const headers = { 'content-type': incoming.headers['content-type'] ?? '' };
      const form = await new Response(new Uint8Array(content), { headers }).formData();
      const id = `file-${++this.uploads}`;
      this.files.set(id, await (form.get('file') as Blob).text());
      return { id, object: 'file' };
    }
    if (path === '/v1/messages/batches')
      return this.create('anthropic', (json() as { requests: Item[] }).requests, incoming);
    if (path === '/v1/batches') {
      const { input_file_id } = json() as { input_file_id: string };
      const lines = this.files.get(input_file_id)?.trim().split('\n');
      return (
        lines &&
        this.create(
          'openai',
          lines.map((line) => JSON.parse(line) as Item),
          incoming,
          input_file_id,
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

  private async create(
    protocol: Batch['protocol'],
    items: Item[],
    incoming: IncomingMessage,
    input = '',
  ): Promise<object> {
    const requests = items.map((item) =>
      parseRequest(protocol, item.body ?? item.params ?? {}, incoming.headers, true),
    );
    const batch: Batch = {
      id: `batch_${this.batches.length + 1}`,
      protocol,
      requests,
      state: 'running',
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

  private describe({ id, protocol, state, error }: Batch, incoming: IncomingMessage): object {
    const running = state === 'running';
    if (protocol === 'anthropic') {
      const results_url = running ? null : `http://${incoming.headers.host}/v1/messages/batches/${id}/results`;
      return { id, processing_status: running ? 'in_progress' : 'ended', results_url };
    }
    const status = running ? 'in_progress' : state === 'ended' ? 'completed' : state;
    return {
      id,
      status,
      input_file_id: this.inputs.get(id),
      output_file_id: this.files.get(id) ? id : null,
      error_file_id: this.files.has(`${id}-errors`) ? `${id}-errors` : null,
      errors: error && { data: [error] },
    };
  }
}
