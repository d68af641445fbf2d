import { CallError } from './call-error';
import { Line } from './line';

/** A first call that hangs holds the others up for no longer than this. */
const LONGEST_LEAD_MS = 30_000;
const TRICKLE_MS = 2;

/**
 * Lets a model's first call go alone. A wrong key then costs one request, and the provider's prompt cache, whose entry
 * exists only once a response starts, is warm for the rest.
 */
export class Gate {
  private isOpen = false;
  private lead?: NodeJS.Timeout;
  private readonly line = new Line<CallError | undefined>();

  /** Resolves when the call may go, with a function to call when it has ended. */
  async pass(signal?: AbortSignal): Promise<() => void> {
    while (!this.isOpen && this.lead) {
      const error = await this.line.join(signal);
      // Leave out the provider's raw message. It may quote the first call's prompt, which can be another project's.
      if (error) throw new CallError(error.kind, error.message);
    }
    if (this.isOpen) return () => undefined;
    const lead = (this.lead = setTimeout(() => this.open(), LONGEST_LEAD_MS).unref());
    return () => {
      if (this.lead === lead) this.release();
    };
  }

  open(): void {
    if (this.isOpen) return;
    this.isOpen = true;
    clearTimeout(this.lead);
    this.lead = undefined;
    this.trickle();
  }

  /** Fails the waiting calls with this error. The next call is sent alone again. */
  shut(error: CallError): void {
    this.isOpen = false;
    this.release(error);
  }

  /**
   * Releases the waiting calls one at a time. Released together, all would be sent before the limiter saw the first
   * rejection.
   */
  private trickle(): void {
    if (!this.isOpen) return;
    this.line.serveNext(undefined);
    if (this.line.length > 0) setTimeout(() => this.trickle(), TRICKLE_MS);
  }

  private release(error?: CallError): void {
    clearTimeout(this.lead);
    this.lead = undefined;
    this.line.serveAll(error);
  }
}
