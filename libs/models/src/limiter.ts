import { Line } from './line';

/** Steps in the logarithm of the rate. They balance when RISE / (RISE + FALL) of the calls are rejected. */
const RISE = 0.002;
const FALL = 0.05;
/** More rejections in a row than this mean that the provider takes nothing now, whatever the pace. */
const OUTAGE = 6;
/** A longer `retry-after` speaks for the whole model. A shorter one is mostly a fraction rounded up. */
const SHORT_WAIT_MS = 2000;
const LOWEST_FIRST_RATE = 5;
const LOWEST_RATE = 0.1;
/** Timers fire late; calls that fell due within this time go together. */
const SLACK_MS = 20;

/** How a call got through: before any limit was known, at once under a limit, or after waiting its turn. */
export type Turn = 'unpaced' | 'free' | 'queued';

/**
 * Paces the calls to one model. It does nothing until the first rejection, starts from the rate accepted in the second
 * before it, and then speeds up a little for each accepted call and slows down more for each rejected one. The balance
 * does not depend on the size of the limit or on who else shares it, so replicas need not talk to each other. A limit
 * on concurrent requests is met as the rate that keeps its slots full.
 */
export class Limiter {
  /** Calls a second. */
  private rate = Infinity;
  private nextAt = 0;
  private timer?: NodeJS.Timeout;
  private readonly line = new Line<Turn>();
  /** When the unpaced calls of the last second were sent. */
  private readonly recent: number[] = [];
  /** Accepted calls in a row, or minus the rejected ones. */
  private streak = 0;
  private refusingSince?: number;

  /** For how long every call has been rejected. */
  get refusingMs(): number {
    return this.refusingSince === undefined ? 0 : performance.now() - this.refusingSince;
  }

  async take(signal?: AbortSignal): Promise<Turn> {
    const now = performance.now();
    if (this.rate === Infinity) {
      this.recent.push(now);
      while ((this.recent[0] ?? now) < now - 1000) this.recent.shift();
      return 'unpaced';
    }
    if (this.line.length === 0 && this.claim(now)) return 'free';
    const turn = this.line.join(signal);
    this.serve();
    // When the last caller leaves, the timer must not keep the process alive.
    return turn.finally(() => this.line.length === 0 && clearTimeout(this.timer));
  }

  accepted(turn: Turn): void {
    this.refusingSince = undefined;
    this.streak = Math.max(this.streak, 0) + 1;
    if (turn !== 'queued') return;
    // Slower replicas rise a little faster, which evens out their shares. A long calm means that the limit is far off.
    const fairness = Math.min((50 / this.rate) ** 0.25, 1.75);
    const boldness = Math.min(1 + (this.streak / 100) ** 2, 10);
    this.rate *= Math.exp(RISE * fairness * boldness);
  }

  rejected(turn: Turn, waitMs: number): void {
    const now = performance.now();
    this.refusingSince ??= now;
    if (turn === 'unpaced') {
      this.recent.pop();
      this.rate = Math.min(this.rate, Math.max(this.recent.length, LOWEST_FIRST_RATE));
      // What was accepted has used up this second's allowance.
      this.nextAt = Math.max(this.nextAt, Math.min((this.recent[0] ?? 0) + 1000, now + waitMs));
    } else {
      this.streak = Math.min(this.streak, 0) - 1;
      if (-this.streak <= OUTAGE) this.rate = Math.max(this.rate * Math.exp(-FALL), LOWEST_RATE);
    }
    if (waitMs > SHORT_WAIT_MS || -this.streak > OUTAGE) this.nextAt = Math.max(this.nextAt, now + waitMs);
  }

  /** Starts the count of `refusingMs` again. */
  forgive(): void {
    this.refusingSince = undefined;
  }

  private claim(now: number): boolean {
    if (now < this.nextAt) return false;
    this.nextAt = Math.max(this.nextAt, now - SLACK_MS) + 1000 / this.rate;
    return true;
  }

  private serve(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    while (this.line.length > 0 && this.claim(now)) this.line.serveNext('queued');
    if (this.line.length > 0) this.timer = setTimeout(() => this.serve(), this.nextAt - now);
  }
}
