import { setTimeout as sleep } from 'node:timers/promises';
import { describeCauses, findConnectionRemedy, type Answer, type Model, type Prompt } from '@tutorgauge/domain';
import { CallError, type CallErrorKind, QueueFullError, UndecidedBatchError, UnsureBatchError } from './call-error';
import { type Diagnosis, diagnose, isQueueFull } from './diagnosis';
import type { Endpoint } from './endpoint';
import { explain, hideSecrets } from './explanation';
import { Gate } from './gate';
import type { Limiter } from './limiter';
import {
  BadReply,
  type Batches,
  type BatchRequest,
  isRefusal,
  type Protocol,
  Rejection,
  type Sending,
} from './protocol';
import { clean } from './speech';

/** The caller's leave to send. Taking it away stops a call that waits, and lets one in flight finish. */
export interface Permit {
  /** Aborted when the leave is taken away, which must be no later than the call's own signal. */
  signal: AbortSignal;
  /** Awaited just before each request. It can reject only with the signal's reason. */
  confirm(): Promise<void>;
}

export interface CallOptions {
  /** The id of the trial or job. A `url` tutor receives it as `trial_id`. */
  owner: string;
  /** The same for calls that share a `head`, so that they reach the same prompt cache. */
  cacheKey?: string;
  /** Cuts off the call, even in flight. */
  signal?: AbortSignal;
  permit?: Permit;
  /** Is told of each attempt that a server error, a lost connection or a deadline ends. The status is 0 if none came. */
  onFault?: (status: number) => void;
}

export interface RetryOptions {
  /** Called before each further attempt. The status is 0 when there was none: a lost connection, a deadline. */
  onRetry?(model: Model, status: number): void;
  /** The wait before the second attempt. The later backoffs are multiples of it. */
  backoffMs?: number;
}

const DEFAULT_BACKOFF_MS = 500;
const DEFAULT_TIMEOUT_SECONDS = 600;
const ATTEMPTS = { limited: 30, transient: 7, timeout: 3, unreachable: 3 };
/**
 * Under a rate limit that names a wait, the backoff does not grow for this many tries, because even a paced call is
 * rejected a few times by chance.
 */
const PACED_TRIES = 4;
/** In units of `backoffMs`: 30 seconds, and 5 minutes. */
const LONGEST_BACKOFF = 60;
const LONGEST_REFUSAL = 600;
/** In units of `backoffMs`: the time that a provider gets to list a batch which it has accepted. */
const APPEARS_WITHIN = 4;
const MAX_RAW_LENGTH = 4000;
const LOST = 'lost its connection';

interface Fault extends Omit<Diagnosis, 'kind'> {
  kind: CallErrorKind | keyof typeof ATTEMPTS;
  status?: number;
  raw?: string;
  /** Whether `raw` is the body of an error, and not of a reply. */
  rejected?: boolean;
}

class DeadlineError extends Error {}

/** Everything between a call and one model's protocol: the first-call gate, pacing, deadlines and retries. */
export class Channel {
  private readonly gate = new Gate();
  /** Whether the address has ever answered, even with an error. */
  private reached = false;
  /** Whether the model has ever accepted a request. */
  private proven = false;

  constructor(
    private readonly model: Model,
    private readonly endpoint: Endpoint & { shown: string },
    private readonly protocol: Protocol,
    private readonly limiter: Limiter,
    private readonly options: RetryOptions,
  ) {}

  async call(prompt: Prompt, options: CallOptions): Promise<Answer> {
    const waiting = options.permit?.signal ?? options.signal;
    const leave = await this.gate.pass(waiting);
    try {
      return await this.retry(() => this.attempt(prompt, options), [prompt], waiting);
    } catch (error) {
      if (error instanceof CallError && error.kind !== 'failed') this.gate.shut(error);
      throw error;
    } finally {
      leave();
    }
  }

  /** Runs one operation of the batch API. `recover` may turn a rejection into a result. */
  batch<T>(
    operation: (batches: Batches, signal: AbortSignal) => Promise<T>,
    recover: (rejection: Rejection) => { result: T } | undefined,
    prompts: Prompt[] = [],
    permit?: Permit,
  ): Promise<T> {
    const attempt = async (): Promise<T> => {
      await permit?.confirm();
      try {
        return await this.withDeadline((signal) => operation(this.protocol.batches as Batches, signal));
      } catch (error) {
        const rejection = this.protocol.rejectionIn?.(error);
        const recovered = rejection && recover(rejection);
        if (recovered) return recovered.result;
        throw error;
      }
    };
    return this.retry(attempt, prompts, permit?.signal);
  }

  /** Sends a batch. After a fault that leaves open whether the provider has it, it is looked for before it is sent again. */
  submitBatch(sending: Sending, requests: BatchRequest[], permit?: Permit): Promise<string> {
    let isInDoubt = false;
    const submit = async (batches: Batches, signal: AbortSignal): Promise<string> => {
      if (isInDoubt) {
        await sleep(APPEARS_WITHIN * this.backoffMs);
        const found = await batches.find(sending, signal);
        if (found === 'undecided') throw new UndecidedBatchError(this.model.name);
        if (found) return found.id;
        await permit?.confirm();
      }
      isInDoubt = true;
      return batches.submit(sending.key, requests, signal).catch((error: unknown) => {
        isInDoubt = !isRefusal(this.protocol.rejectionIn?.(error)?.status);
        throw error;
      });
    };
    const recover = (rejection: Rejection): undefined => {
      if (isQueueFull(rejection)) throw new QueueFullError(this.model.name);
    };
    const prompts = requests.map(({ prompt }) => prompt);
    return this.batch(submit, recover, prompts, permit).catch((error: unknown) => {
      const isUnsure = isInDoubt && error instanceof CallError && !(error instanceof UnsureBatchError);
      throw isUnsure ? new UnsureBatchError(error.kind, error.message, error.raw) : error;
    });
  }

  /** What the rejection of a request in a batch means. Undefined if it is worth sending again. */
  diagnoseInBatch(rejection: Rejection, prompt: Prompt, proven: boolean): CallError | undefined {
    const { kind, cause } = diagnose(rejection, this.model, this.endpoint.keyEnv, proven);
    if (kind === 'limited' || kind === 'transient') return undefined;
    return this.createError(kind, cause, rejection.body, [prompt]);
  }

  private async attempt(prompt: Prompt, { owner, cacheKey, signal, permit, onFault }: CallOptions): Promise<Answer> {
    const turn = await this.limiter.take(permit?.signal ?? signal);
    await permit?.confirm();
    let started = false;
    const onStart = (): void => {
      if (started) return;
      started = this.reached = this.proven = true;
      this.limiter.accepted(turn);
      this.gate.open();
    };
    try {
      const send = (bounded: AbortSignal): Promise<Answer> =>
        this.protocol.send(prompt, { owner, cacheKey, signal: bounded, onStart });
      const answer = await this.withDeadline(send, signal);
      onStart();
      return answer;
    } catch (error) {
      signal?.throwIfAborted();
      const fault = this.classifyError(error);
      if (fault.kind === 'limited') this.limiter.rejected(turn, fault.waitMs ?? 2 * this.backoffMs);
      // Let the waiting calls go: a server error does not show a wrong setup, and may be caused by this prompt.
      if (fault.kind === 'transient' || fault.kind === 'timeout') {
        this.gate.open();
        onFault?.(fault.status ?? 0);
      }
      throw error;
    }
  }

  private async retry<T>(attempt: () => Promise<T>, prompts: Prompt[], signal?: AbortSignal): Promise<T> {
    const tries = { limited: 0, transient: 0, timeout: 0, unreachable: 0 };
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof CallError) throw error;
        const fault = this.classifyError(error);
        const { kind } = fault;
        if (kind === 'setup' || kind === 'quota' || kind === 'failed')
          throw this.createError(kind, fault.cause, fault.raw, fault.rejected ? prompts : undefined);
        if (kind === 'limited' && this.limiter.refusingMs > LONGEST_REFUSAL * this.backoffMs) {
          this.limiter.forgive();
          const cause = 'has refused every call for minutes (HTTP 429). Check its quota and rate limits, then resume.';
          throw this.createError('quota', cause, fault.raw, prompts);
        }
        if (++tries[kind] >= ATTEMPTS[kind]) throw this.exhausted(fault, prompts);

        this.options.onRetry?.(this.model, fault.status ?? 0);
        const doublings = tries[kind] - (kind === 'limited' && fault.waitMs ? PACED_TRIES : 1);
        const backoff = this.backoffMs * Math.min(2 ** Math.max(doublings, 0), LONGEST_BACKOFF);
        const wait = Math.max(fault.waitMs ?? 0, backoff / 2) + (Math.random() * backoff) / 2;
        await sleep(wait, undefined, { signal }).catch(() => signal?.throwIfAborted());
      }
    }
  }

  /** Applies a timeout to the whole response. The SDKs' own timeouts end when the headers arrive. */
  private async withDeadline<T>(work: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = setTimeout(abort, this.timeoutSeconds * 1000);
    signal?.addEventListener('abort', abort);
    try {
      return await work(controller.signal);
    } catch (error) {
      throw controller.signal.aborted ? new DeadlineError() : error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  private classifyError(error: unknown): Fault {
    if (error instanceof DeadlineError)
      return { kind: 'timeout', cause: `did not finish within ${this.timeoutSeconds} s` };
    const rejection = error instanceof Rejection ? error : this.protocol.rejectionIn?.(error);
    this.reached ||= rejection !== undefined || error instanceof BadReply;
    if (rejection) {
      const diagnosis = diagnose(rejection, this.model, this.endpoint.keyEnv, this.proven);
      return { ...diagnosis, status: rejection.status, raw: rejection.body, rejected: true };
    }
    if (error instanceof BadReply) {
      const wrong = this.proven ? 'failed' : 'setup';
      const kinds = { cut: 'transient', oversized: 'failed', unreadable: wrong, rejected: wrong } as const;
      return { kind: kinds[error.kind], cause: error.message, raw: error.raw, rejected: error.kind === 'rejected' };
    }
    const raw = describeCauses(error);
    const remedy = findConnectionRemedy(raw);
    // A proxy can fail for a moment, but a certificate stays as it is.
    if (remedy && /CERT|LEAF/.test(raw))
      return { kind: 'setup', cause: `cannot be reached at ${this.endpoint.shown}. ${remedy}`, raw };
    // A connection that was made and then dropped shows that a server listens at the address.
    this.reached ||= /UND_ERR_SOCKET|ECONNRESET|terminated/.test(raw);
    return { kind: this.reached ? 'transient' : 'unreachable', cause: LOST, raw };
  }

  private exhausted({ kind, cause, raw, rejected }: Fault, prompts: Prompt[]): CallError {
    // A server that has gone away would fail every other call too.
    if (
      kind === 'unreachable' ||
      (cause === LOST && /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|Proxy/.test(raw ?? ''))
    ) {
      const code = /\bE[A-Z_]{5,}\b/.exec(raw ?? '')?.[0] ?? 'no connection';
      const proxy = Object.keys(process.env).find((name) => /^https?_proxy$/i.test(name) && process.env[name]);
      const remedy =
        findConnectionRemedy(raw ?? '') ??
        `Check the address, and that the server is running${proxy ? `, and the proxy in ${proxy}` : ''}.`;
      return this.createError('setup', `cannot be reached at ${this.endpoint.shown} (${code}). ${remedy}`, raw);
    }
    if (kind !== 'timeout')
      return this.createError('failed', `${cause}, and its retries are used up.`, raw, rejected ? prompts : undefined);
    const remedy = 'Check the server, or raise timeout_seconds in tutorgauge.yaml.';
    return this.createError(this.reached ? 'failed' : 'setup', `${cause}. ${remedy}`);
  }

  /** With the `prompts` that were sent, an error that stops the run ends with the provider's explanation. */
  private createError(kind: CallErrorKind, cause: string, raw?: string, prompts?: Prompt[]): CallError {
    const { secrets } = this.endpoint;
    const explanation = raw && prompts && explain(raw, secrets, prompts);
    const said = explanation ? ` It said: "${explanation}"` : '';
    return new CallError(
      kind,
      `${this.model.name} ${cause}${kind === 'failed' ? '' : said}`,
      raw ? clean(hideSecrets(raw, secrets).slice(0, MAX_RAW_LENGTH)) : undefined,
      said,
    );
  }

  private get backoffMs(): number {
    return this.options.backoffMs ?? DEFAULT_BACKOFF_MS;
  }

  private get timeoutSeconds(): number {
    return this.model.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS;
  }
}
