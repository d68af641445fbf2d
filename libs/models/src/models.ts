import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Answer, Model, Prompt } from '@tutorgauge/domain';
import { LRUCache } from 'lru-cache';
import { CallError, QueueFullError } from './call-error';
import { type CallOptions, Channel, type Permit, type RetryOptions } from './channel';
import { isQueueFull } from './diagnosis';
import { findAddress, canBatch, type Endpoint, resolveEndpoint, type Env, HOSTS, missingKey } from './endpoint';
import { Limiter } from './limiter';
import { type BatchRequest, BatchResult, type FoundBatch, type Protocol, type Sending } from './protocol';

export type { CallOptions };
export interface ModelsOptions extends RetryOptions {
  env?: Env;
  /** In place of the global one. */
  fetch?: typeof fetch;
}

const MAX_MODELS = 1000;
const MAX_BATCH_REQUESTS = 50_000;

/** Imports a provider's SDK on first use. The SDKs load slowly, and a run with only built-in parts needs none. */
function loadProtocol({
  provider,
}: Model): Promise<{ connect: (model: Model, endpoint: Endpoint, env: Env) => Protocol }> {
  if (provider === 'url') return import('./url-tutor/connect');
  return provider === 'anthropic' ? import('./anthropic') : import('./openai');
}

export async function loadProtocols(): Promise<void> {
  await Promise.all([import('./anthropic'), import('./openai')]);
}

/** Calls models. Keep one for a process, since it holds what was learnt about each provider's limits. */
export class Models {
  private readonly channels = new LRUCache<string, Promise<Channel>>({ max: MAX_MODELS });
  private readonly limiters = new LRUCache<string, Limiter>({ max: MAX_MODELS, memoMethod: () => new Limiter() });

  constructor(private readonly options: ModelsOptions = {}) {}

  /** Rejects with a `CallError`, or with the signal's reason. An empty, refused or truncated answer is an answer. */
  async call(model: Model, prompt: Prompt, options: CallOptions): Promise<Answer> {
    options.signal?.throwIfAborted();
    // All the calls of a run often share one signal, so turn off Node's warning about many listeners.
    for (const signal of [options.signal, options.permit?.signal]) if (signal) setMaxListeners(0, signal);
    return (await this.channelTo(model)).call(prompt, options);
  }

  /** Gives the batch's id. `findBatch` finds it by its key. The providers take up to 200 MB in one batch. */
  async submitBatch(
    model: Model,
    requests: BatchRequest[],
    key: string = randomUUID(),
    permit?: Permit,
  ): Promise<string> {
    const ids = new Set(requests.map(({ id }) => id).filter((id) => /^[\w-]{1,64}$/.test(id)));
    if (ids.size !== requests.length || ids.size === 0 || ids.size > MAX_BATCH_REQUESTS) {
      throw new RangeError('A batch has 1 to 50,000 requests, with distinct ids of up to 64 letters, digits, _ or -.');
    }
    const sending = { key, since: new Date(), requestIds: [...ids] };
    return (await this.batchChannelTo(model)).submitBatch(sending, requests, permit);
  }

  /** Looks for a batch whose id never came back. */
  async findBatch(model: Model, sending: Sending): Promise<FoundBatch> {
    return (await this.batchChannelTo(model)).batch(
      (batches, signal) => batches.find(sending, signal),
      ({ status }) => (status === 404 ? { result: null } : undefined),
    );
  }

  /** Null while the batch runs. A batch that is gone has no answers. */
  async readBatch(model: Model, batchId: string): Promise<BatchResult | null> {
    return (await this.batchChannelTo(model)).batch(
      (batches, signal) => batches.read(batchId, signal),
      ({ status }) => (status === 404 ? { result: new BatchResult() } : undefined),
    );
  }

  /** Why a batch did not answer this request. Undefined if it expired or met a transient fault. */
  async findBatchError(
    model: Model,
    result: BatchResult,
    { id, prompt }: BatchRequest,
  ): Promise<CallError | undefined> {
    const rejection = result.rejections.get(id) ?? result.failure;
    if (!rejection) return undefined;
    if (isQueueFull(rejection)) return new QueueFullError(model.name);
    return (await this.batchChannelTo(model)).diagnoseInBatch(rejection, prompt, result.answers.size > 0);
  }

  /** Does nothing to a batch that has ended or is gone. What it had answered can still be read. */
  async cancelBatch(model: Model, batchId: string): Promise<void> {
    return (await this.batchChannelTo(model)).batch(
      (batches, signal) => batches.cancel(batchId, signal),
      ({ status }) => ([400, 404, 409].includes(status ?? 0) ? { result: undefined } : undefined),
    );
  }

  private batchChannelTo(model: Model): Promise<Channel> {
    if (canBatch(model)) return this.channelTo(model);
    throw new CallError('setup', `${model.name} has no batch API. Use an OpenAI or Anthropic model, or drop --batch.`);
  }

  private channelTo(model: Model): Promise<Channel> {
    const env = this.options.env ?? process.env;
    const endpoint = resolveEndpoint(model, env);
    const identity = JSON.stringify([model, endpoint]);
    let channel = this.channels.get(identity);
    if (!channel) this.channels.set(identity, (channel = this.open(model, endpoint, env)));
    return channel;
  }

  private async open(model: Model, endpoint: Endpoint, env: Env): Promise<Channel> {
    if (model.provider === 'builtin')
      throw new CallError('setup', `${model.name} is built in, and cannot play this part.`);
    const fault = missingKey(model, env);
    if (fault) throw new CallError('setup', fault);
    const shown = findAddress(model, env);
    if (!shown) {
      const variable = HOSTS[model.provider]?.addressEnv ?? 'url';
      throw new CallError('setup', `${model.name} has no valid address. Set ${variable} to one that starts with http.`);
    }
    const { connect } = await loadProtocol(model);
    const limiter = this.limiters.memo(JSON.stringify([shown, endpoint.keyEnv, model.url ? '' : model.id]));
    // A session's address holds a placeholder, and it may be opened at another host.
    const origins = model.session && new Set([model.session.url, shown].map((address) => new URL(address).origin));
    return new Channel(
      model,
      { ...endpoint, shown: origins ? [...origins].join(' or ') : shown },
      connect(model, { ...endpoint, fetch: this.options.fetch }, env),
      limiter,
      this.options,
    );
  }
}
