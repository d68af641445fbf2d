import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from './log';

/** This process, with what it does in the background and how it stops. */
export class Worker {
  private readonly stop = new AbortController();
  private readonly abandon = new AbortController();
  private readonly chores: Promise<void>[] = [];
  private readonly unfinished = new Set<Promise<unknown>>();
  /** Aborted when the process should start nothing more. */
  readonly stopping = this.stop.signal;
  /** Aborted when it can wait no longer for the calls in flight. */
  readonly abandoning = this.abandon.signal;

  constructor(
    private readonly log: Log,
    /** How many trials it shares out among runs at one stage. */
    readonly slots: number,
  ) {
    setMaxListeners(0, this.stopping, this.abandoning);
  }

  /** Does a chore now and then at an interval, until `until`. A failure is logged, and the next round still comes. */
  every(ms: number, name: string, chore: () => Promise<unknown>, until = this.stopping): void {
    const repeat = async (): Promise<void> => {
      while (!until.aborted) {
        await chore().catch((error: unknown) => this.log.error(`${name} failed`, error));
        await sleep(ms, undefined, { signal: until }).catch(() => undefined);
      }
    };
    this.chores.push(repeat());
  }

  /** Lets work go on with no caller waiting. A failure is logged, and the process waits for it before it stops. */
  finish(name: string, work: Promise<unknown>): void {
    const ended: Promise<unknown> = work
      .catch((error: unknown) => this.log.error(`${name} failed`, error))
      .then(() => this.unfinished.delete(ended));
    this.unfinished.add(ended);
  }

  /** Starts nothing more, and gives what `drain` waits for this long before its calls are cut off. */
  async retire(graceMs: number, drain: () => Promise<unknown>): Promise<void> {
    this.stop.abort();
    const deadline = setTimeout(() => this.abandon.abort(), graceMs);
    await drain();
    await Promise.all(this.unfinished);
    clearTimeout(deadline);
    this.abandon.abort();
    await Promise.all(this.chores);
  }
}
