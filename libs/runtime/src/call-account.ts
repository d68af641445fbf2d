import type { Call } from '@tutorgauge/domain';
import type { CallOwner } from '@tutorgauge/store';
import type { Lease } from './lease.service';

/** A trial or job while a worker holds it: who pays for its calls, and what it has been answered before. */
export class CallAccount {
  /** False once a stored call has shown that the run has stopped. */
  wanted = true;
  private readonly inFlight = new Set<Promise<unknown>>();

  constructor(
    readonly owner: CallOwner,
    readonly terms: {
      /** How often the user has had it retried. Each round has attempts of its own. */
      round: number;
      /** Whether a budget or a monthly cap applies. */
      bounded: boolean;
      batch: boolean;
      /** Whether other trials play the same item, and so send the same prompts. */
      repeated?: boolean;
    },
    readonly stored: (step: string) => Call[] | Promise<Call[]>,
    /** A call that belongs to no trial or job has none. */
    readonly lease?: Lease,
  ) {}

  /** Whether it is waiting for a model, and so needs no processor. */
  get isCalling(): boolean {
    return this.inFlight.size > 0;
  }

  track<T>(call: Promise<T>): Promise<T> {
    const forget = (): boolean => this.inFlight.delete(call);
    this.inFlight.add(call);
    call.then(forget, forget);
    return call;
  }

  /** Allows no more calls, and waits for those that were made side by side with one that failed. */
  async close(): Promise<void> {
    this.wanted = false;
    await Promise.allSettled(this.inFlight);
  }
}
