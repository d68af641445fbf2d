import type { Answer, Prompt } from '@tutorgauge/domain';

export interface Attempt {
  owner: string;
  cacheKey?: string;
  signal: AbortSignal;
  /** Called once it is clear that the model has taken the request. */
  onStart(): void;
}

export interface BatchRequest {
  /** Up to 64 letters, digits, `_` or `-`, and unique in its batch. */
  id: string;
  prompt: Prompt;
}

/** What a batch that has ended holds, by request. One that expired or was cancelled is in neither map. */
export class BatchResult {
  readonly answers = new Map<string, Answer>();
  readonly rejections = new Map<string, Rejection>();
  /** Why the batch failed as a whole. */
  failure?: Rejection;

  /** An answer that cannot be used leaves its request unanswered. */
  addAnswer(id: string, read: () => Answer): void {
    try {
      this.answers.set(id, { ...read(), first_token_ms: null, total_ms: null });
    } catch (error) {
      if (!(error instanceof BadReply)) throw error;
    }
  }
}

/** What a batch can be found by when the reply with its id was lost. */
export interface Sending {
  /** Unique to this sending. */
  key: string;
  since: Date;
  requestIds: string[];
}

/** Null if the provider has no such batch. */
export type FoundBatch = { id: string } | 'undecided' | null;

const CLOCK_DIFFERENCE_MS = 300_000;

/** Whether something that a provider made at this time is too old to come from the sending. */
export const predates = (createdMs: number, { since }: Sending): boolean =>
  createdMs < since.getTime() - CLOCK_DIFFERENCE_MS;

/** Whether a status shows that the request had no effect. */
export const isRefusal = (status?: number): boolean => status !== undefined && status < 500 && status !== 408;

export interface Batches {
  submit(key: string, requests: BatchRequest[], signal: AbortSignal): Promise<string>;
  /** If there is no batch, it removes whatever else the sending left with the provider. */
  find(sending: Sending, signal: AbortSignal): Promise<FoundBatch>;
  read(batchId: string, signal: AbortSignal): Promise<BatchResult | null>;
  cancel(batchId: string, signal: AbortSignal): Promise<void>;
}

/** Calls one model through its provider's API. It tries once, and leaves retries and deadlines to its caller. */
export interface Protocol {
  send(prompt: Prompt, attempt: Attempt): Promise<Answer>;
  batches?: Batches;
  /** The provider's refusal within an error that its SDK threw. */
  rejectionIn?(error: unknown): Rejection | undefined;
}

/** The provider answered with an error. One that arrives within a stream has no status. */
export class Rejection extends Error {
  constructor(
    readonly status: number | undefined,
    readonly body: string,
    readonly headers?: Headers,
  ) {
    super('rejected');
  }
}

/** The provider answered, but with nothing that can be used. The message says what, and holds none of its text. */
export class BadReply extends Error {
  constructor(
    readonly kind: 'cut' | 'unreadable' | 'oversized' | 'rejected',
    message: string,
    readonly raw?: string,
  ) {
    super(message);
  }
}

/** `Channel` does the retries and timeouts, so these options keep the SDKs' own from taking effect. */
export const SDK_OPTIONS = {
  maxRetries: 0,
  timeout: 7_200_000,
  // The SDKs log a chunk that they cannot parse, which may hold a child's words.
  logLevel: 'off',
  fetchOptions: { redirect: 'manual' },
} as const;
