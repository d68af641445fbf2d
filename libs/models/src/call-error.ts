/** `setup` and `quota` errors would affect every call to the model. `failed` affects only this call. */
export type CallErrorKind = 'setup' | 'quota' | 'failed';

/**
 * The message holds no key and no conversation. For a `failed` call it is the same for the same cause; otherwise it
 * ends with `said`, the provider's explanation. `raw` is the provider's whole text, and may quote the prompt.
 */
export class CallError extends Error {
  override readonly name = 'CallError';

  constructor(
    readonly kind: CallErrorKind,
    message: string,
    readonly raw?: string,
    readonly said: string = '',
  ) {
    super(message);
  }
}

/** The provider has no room for the batch just now. It can be sent again later. */
export class QueueFullError extends CallError {
  constructor(model: string) {
    super('failed', `${model} has a full batch queue.`);
  }
}

/** Sending a batch failed in a way that leaves open whether the provider has it. */
export class UnsureBatchError extends CallError {}

/** The provider may have the batch, but cannot say so yet. It must not be sent again before `findBatch` has an answer. */
export class UndecidedBatchError extends UnsureBatchError {
  constructor(model: string) {
    super('failed', `${model} may have accepted the batch.`);
  }
}
