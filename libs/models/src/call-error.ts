/** `setup` and `quota` errors would affect every call to the model. `failed` affects only this call. */
export type CallErrorKind = 'setup' | 'quota' | 'failed';

/** The message is the same for the same cause, and is safe to log. `raw` is the provider's, and may quote the prompt. */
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
