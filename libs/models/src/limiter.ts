import { Line } from './line';

/** The share of rejected calls at which the rate holds steady, for a replica that sends 12 calls a second. */
const BALANCE = 0.015;
/** How strongly rejections lower the rate: a second in which 10% of calls are rejected lowers it by about 6%. */
const GAIN = 0.6;
const LARGEST_STEP = 0.1;
/** If every call is rejected for this long, it counts as an outage, which a lower rate would not help. */
const OUTAGE_MS = 1500;
/**
 * A `retry-after` above this pauses all calls to the model. A shorter one does not, because it is usually a fraction of
 * a second that was rounded up.
 */
const SHORT_WAIT_MS = 2000;
const LOWEST_FIRST_RATE = 6;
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
  /** The number of calls in a row that were accepted (positive) or rejected (negative). */
  private streak = 0;
  private rejectedAt = 0;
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
    // A slower replica speeds up more, which evens out the replicas' shares. The rate also rises faster after a long
    // time without a rejection, because the limit is then probably far away.
    const fairness = Math.max(Math.min((12 / this.rate) ** 2, 4), 0.6);
    const calm = Math.min(this.streak / 20, (performance.now() - this.rejectedAt) / 3000);
    this.rate *= Math.exp(this.step * BALANCE * fairness * Math.min(1 + calm ** 2, 10));
  }

  rejected(turn: Turn, waitMs: number): void {
    const now = performance.now();
    this.refusingSince ??= now;
    this.rejectedAt = now;
    this.streak = Math.min(this.streak, 0) - 1;
    const isOutage = this.refusingMs > OUTAGE_MS && this.streak < -3;
    if (turn === 'unpaced') {
      this.recent.pop();
      this.rate = Math.min(this.rate, Math.max(this.recent.length, LOWEST_FIRST_RATE));
      // The accepted calls have used up this second's allowance, so wait for the next second.
      this.nextAt = Math.max(this.nextAt, Math.min((this.recent[0] ?? 0) + 1000, now + waitMs));
    } else if (!isOutage) {
      this.rate = Math.max(this.rate * Math.exp(-this.step), LOWEST_RATE);
    }
    if (waitMs > SHORT_WAIT_MS || isOutage) this.nextAt = Math.max(this.nextAt, now + waitMs);
  }

  /** Starts the count of `refusingMs` again. */
  forgive(): void {
    this.refusingSince = undefined;
  }

  /**
   * How much one call changes the logarithm of the rate. It is smaller at higher rates, so that one second's calls have
   * the same total effect at any rate.
   */
  private get step(): number {
    return Math.min(GAIN / this.rate, LARGEST_STEP);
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
