/** `setup` and `quota` errors would affect every call to the model. `failed` affects only this call. */
export type CallErrorKind = 'setup' | 'quota' | 'failed';

/**
 * The message holds no key and no conversation. For a `failed` call it is the same for the same cause; otherwise it
 * ends with the provider's explanation. `raw` is the provider's whole text, and may quote the prompt.
 */
export class CallError extends Error {
  override readonly name = 'CallError';

  constructor(
    readonly kind: CallErrorKind,
    message: string,
    readonly raw?: string,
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
