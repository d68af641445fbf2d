import { setTimeout as sleep } from 'node:timers/promises';
import type { Query } from './database';

export const DISK_FULL =
  "The database's disk is full. No more calls are made, and the answers in hand are kept. Free some room, and the work goes on by itself.";

/** A write that waits for room is tried again well within this time. */
const FULL_FOR_MS = 2000;
const LOOK_EVERY_MS = 1000;
/** The key of an advisory lock, which is the one thing that a process can show the others with no room to write. */
const SIGN = 7_453_100;

/** Whether the database's disk is full, going by the writes that it has just refused. */
export class Disk {
  onFull = (): void => undefined;
  private fullUntil = 0;
  private lastLook = { until: 0, isFull: Promise.resolve(false) };

  /** Without a `server`, there is no other process to tell or ask. */
  constructor(private readonly server?: Query) {}

  get isFull(): boolean {
    return performance.now() < this.fullUntil;
  }

  noteFull(): void {
    const isNews = !this.isFull;
    this.fullUntil = performance.now() + FULL_FOR_MS;
    if (!isNews) return;
    this.onFull();
    if (this.server) void this.showSign(this.server);
  }

  /** What to tell a user whose work stands still, if this process or another has found the disk full. */
  async findTrouble(): Promise<string | null> {
    return (await this.isFullForAny()) ? DISK_FULL : null;
  }

  private async isFullForAny(): Promise<boolean> {
    if (this.isFull || !this.server) return this.isFull;
    if (performance.now() > this.lastLook.until) {
      const signs = this.server(`SELECT FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objid = ${SIGN}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`);
      this.lastLook = { until: performance.now() + LOOK_EVERY_MS, isFull: signs.then(({ length }) => length > 0) };
    }
    return this.lastLook.isFull;
  }

  private async showSign(server: Query): Promise<void> {
    while (this.isFull)
      await server(`SELECT pg_advisory_xact_lock_shared(${SIGN}), pg_sleep(1)`).catch(() => sleep(1000));
  }
}
