import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@tutorgauge/bus';
import type { WorkStage } from '@tutorgauge/domain';
import type { Scope, Worker } from '@tutorgauge/service';
import type { HeldTrial, RunningRun, TrialQueue } from '@tutorgauge/store';

export interface Claim {
  trial: HeldTrial;
  run: RunningRun;
}

interface Ticket {
  resolve(claim: Claim | undefined): void;
  reject(error: unknown): void;
}

const IDLE_SLOTS = 8;
/** How long a worker that is full for a run keeps a ticket. The next one that it takes lets it notice a new run. */
const LOOK_AGAIN_MS = 200;

/** Exchanges one stage's tickets for trials, many in one query. */
export class TrialClaimer {
  private readonly tickets: Ticket[] = [];
  /** Run ids by trial id. */
  private readonly held = new Map<string, string>();
  private claiming = false;
  private lastClaim = 0;
  private wake?: () => void;
  /** After an error, the database may count trials as this worker's that it never got or could not let go of. */
  private unsure = false;

  constructor(
    private readonly stage: WorkStage,
    private readonly queue: TrialQueue,
    private readonly bus: Bus,
    private readonly worker: Worker,
    private readonly scope: Scope,
  ) {
    const slots = bus.slots(stage);
    slots.resize(0);
    void scope.active.then(() => slots.resize(Math.min(worker.slots, IDLE_SLOTS)));
  }

  /** Undefined when no trial waits. Call `release` for a trial that it gives. */
  claim(): Promise<Claim | undefined> {
    return new Promise((resolve, reject) => {
      this.tickets.push({ resolve, reject });
      if (this.claiming) this.wake?.();
      else void this.serveTickets();
    });
  }

  release(trialId: string, cleanly: boolean): void {
    this.held.delete(trialId);
    this.unsure ||= !cleanly;
    this.wake?.();
  }

  private async serveTickets(): Promise<void> {
    this.claiming = true;
    while (this.tickets.length > 0) {
      const pause = this.lastClaim + this.queue.spacingMs - performance.now();
      await (pause > 1 ? sleep(pause) : nextTurn());
      this.lastClaim = performance.now();
      const tickets = this.tickets.splice(0);
      const woken = new Promise<void>((wake) => (this.wake = wake));
      try {
        const kept = this.worker.stopping.aborted ? this.drop(tickets) : await this.exchange(tickets);
        if (kept.length === 0) continue;
        const isFull = await Promise.race([woken, sleep(LOOK_AGAIN_MS, true)]);
        if (isFull) await this.passOn(kept);
        else this.tickets.unshift(...kept);
      } catch (error) {
        this.unsure = true;
        for (const ticket of tickets) ticket.reject(error);
      }
    }
    this.claiming = false;
  }

  /** Returns the tickets that should wait. */
  private async exchange(tickets: Ticket[]): Promise<Ticket[]> {
    const { stage, worker } = this;
    if (this.unsure) {
      this.unsure = false;
      await this.queue.releaseStrays(stage, worker.id, [...this.held.keys()]);
    }
    const held: Record<string, number> = {};
    const count = (runId: string): number => (held[runId] = (held[runId] ?? 0) + 1);
    this.held.forEach(count);
    const request = { stage, workerId: worker.id, limit: tickets.length, held, only: this.scope.only };
    const { trials, runs } = await this.queue.claim(request);
    for (const trial of trials) {
      count(trial.run_id);
      this.held.set(trial.id, trial.run_id);
      tickets.pop()?.resolve({ trial, run: runs.find(({ id }) => id === trial.run_id)! });
    }
    // One slot more than the runs can use keeps a ticket here to look for new runs. The rest stay for other workers.
    const usable = runs.reduce((sum, { concurrency }) => sum + concurrency, 0);
    this.bus.slots(stage).resize(Math.min(worker.slots, runs.length > 0 ? usable + 1 : IDLE_SLOTS));
    return runs.some(({ id, concurrency }) => (held[id] ?? 0) >= concurrency) ? tickets : this.drop(tickets);
  }

  /** Another worker may be idle. */
  private async passOn(tickets: Ticket[]): Promise<void> {
    await Promise.all(tickets.map(() => this.bus.publish(this.stage, { cause: null })));
    this.drop(tickets);
  }

  private drop(tickets: Ticket[]): [] {
    for (const ticket of tickets) ticket.resolve(undefined);
    return [];
  }
}
