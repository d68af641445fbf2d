/** A model gave no usable answer. It fails the trial, and is never a score. */
export class CallFailure extends Error {
  override readonly name = 'CallFailure';

  constructor(
    reason: string,
    readonly raw: string | null = null,
    /** Given when other trials would fail in the same way: the reason to pause the run as well. */
    readonly pause?: string,
  ) {
    super(reason);
  }
}

/** The work is to be handed back as it stands: the process is stopping, or the run is. */
export class RequeueError extends Error {
  override readonly name = 'RequeueError';
}

/** Every further call would meet the same end: a wrong key, a spent quota or budget. It pauses the run. */
export class BlockedError extends Error {
  override readonly name = 'BlockedError';
}

/** The call has gone to a provider's batch API, and the trial waits for it. */
export class BatchPendingError extends Error {
  override readonly name = 'BatchPendingError';
}
