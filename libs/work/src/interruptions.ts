/** A model gave no usable answer. It fails the trial, and is never a score. */
export class CallFailure extends Error {
  override readonly name = 'CallFailure';

  constructor(
    reason: string,
    readonly raw: string | null = null,
  ) {
    super(reason);
  }
}

/** The work is to be handed back as it stands: the process is stopping, or the run is. */
export class Later extends Error {
  override readonly name = 'Later';
}

/** Every further call would meet the same end: a wrong key, a spent quota or budget. It pauses the run. */
export class Stop extends Error {
  override readonly name = 'Stop';
}

/** The call has gone to a provider's batch API, and the trial waits for it. */
export class InBatch extends Error {
  override readonly name = 'InBatch';
}
