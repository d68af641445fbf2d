const SHORTEST_MS = 8;
const LONGEST_MS = 50;
const SHARE_OF_A_CALL = 0.1;

/**
 * How long the hot queries are left to fill. A query costs far more than a row, so fuller is cheaper; but a wait must
 * stay small beside the calls that it delays, and built-in parts answer at once.
 */
export class Spacing {
  private callMs = 0;

  get ms(): number {
    return Math.min(Math.max(this.callMs * SHARE_OF_A_CALL, SHORTEST_MS), LONGEST_MS);
  }

  observe(callMs: number): void {
    this.callMs += (callMs - this.callMs) / 20;
  }
}
