import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Worker } from '@tutorgauge/service';
import { coalesced, Database, LeaseRepository, type LeasedTable } from '@tutorgauge/store';
import { RequeueError } from './errors';

/**
 * A call is sent only if the database has said this recently that its work is wanted. So one query for the whole
 * process covers all its calls, and whoever stops a run knows that none is sent after this time.
 */
export const CONFIRMED_FOR_MS = 400;
const LONGEST_ROUND_MS = 1000;
const RETRY_MS = 200;

/** One attempt's hold on its rows. It is renewed until it is dropped. */
export class Lease {
  private readonly controller = new AbortController();
  /** Aborted when the work should start nothing more: its run or its process is stopping, or it has passed to another. */
  readonly signal = this.controller.signal;
  private resolve = (): void => undefined;
  /** Resolves at the same moment. */
  readonly withdrawn = new Promise<void>((resolve) => (this.resolve = resolve));

  constructor(
    readonly table: LeasedTable,
    readonly id: string,
    /** When the query began that last found it in force, by `performance.now()`. */
    public confirmedAt: number,
    private readonly service: LeaseService,
  ) {}

  get isStale(): boolean {
    return performance.now() - this.confirmedAt > CONFIRMED_FOR_MS;
  }

  /** Resolves when a call may be sent, and rejects with the signal's reason if none may. */
  confirm(): Promise<void> {
    return this.service.confirm(this);
  }

  withdraw(): void {
    if (this.signal.aborted) return;
    this.controller.abort(new RequeueError());
    this.resolve();
  }

  drop(): void {
    this.service.drop(this);
  }
}

/** Renews the leases of the work that this process is doing, and tells that work when it is no longer wanted. */
@Injectable()
export class LeaseService {
  private readonly held = new Set<Lease>();

  constructor(
    private readonly leases: LeaseRepository,
    private readonly database: Database,
    private readonly worker: Worker,
  ) {
    const roundMs = Math.min(LONGEST_ROUND_MS, database.leaseSeconds * 100);
    worker.every(roundMs, 'renewal', () => this.renew(''), worker.abandoning);
    worker.stopping.addEventListener('abort', () => this.held.forEach((lease) => lease.withdraw()));
  }

  /** Starts to renew a lease, for which a claim was sent at `askedAt`. The caller must drop it. */
  take(table: LeasedTable, id: string, askedAt = performance.now()): Lease {
    const lease = new Lease(table, id, askedAt, this);
    this.held.add(lease);
    if (this.worker.stopping.aborted) lease.withdraw();
    return lease;
  }

  drop(lease: Lease): void {
    this.held.delete(lease);
  }

  /** While answers cannot be stored, no more are bought. */
  async confirm(lease: Lease): Promise<void> {
    const canStore = (): boolean => this.database.canStore;
    for (; !lease.signal.aborted; await sleep(RETRY_MS)) {
      if (!canStore()) continue;
      // A failure is logged by the regular round.
      const isConfirmed = !lease.isStale || (await this.renew('').then(canStore, () => false));
      if (isConfirmed) break;
    }
    lease.signal.throwIfAborted();
  }

  private readonly renew = coalesced(async () => {
    const stale = [...this.held].filter(({ isStale }) => isStale);
    for (const table of new Set(stale.map(({ table }) => table))) {
      const asked = [...this.held].filter((lease) => lease.table === table);
      const [ids, askedAt] = [asked.map(({ id }) => id), performance.now()];
      const wanted = new Set(await this.leases.renew(table, ids));
      for (const lease of asked) {
        if (wanted.has(lease.id)) lease.confirmedAt = askedAt;
        else lease.withdraw();
      }
    }
  }, 0);
}
