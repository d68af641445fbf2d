const SHORTEST_MS = 8;
const LONGEST_MS = 50;
const SHARE_OF_A_CALL = 0.1;

/**
 * How long the hot queries wait to gather rows. A query costs far more than a row, so a longer wait is cheaper, but it
 * delays every trial. So it is a tenth of the recent calls' mean duration, and shortest when built-in parts play.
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
