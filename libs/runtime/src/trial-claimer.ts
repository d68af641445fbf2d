import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@tutorgauge/bus';
import type { WorkStage } from '@tutorgauge/domain';
import type { Scope, Worker } from '@tutorgauge/service';
import type { HeldTrial, RunningRun, TrialQueue } from '@tutorgauge/store';
import { shareSlots } from './slot-shares';

export interface Claim {
  trial: HeldTrial;
  run: RunningRun;
  /** When the claim was sent, by `performance.now()`. */
  askedAt: number;
}

interface Ticket {
  resolve(claim: Claim | undefined): void;
  reject(error: unknown): void;
}

/** How many tickets a worker takes from the queue at once while no run is running. */
const IDLE_SLOTS = 8;
/** How long a ticket is kept for a run that has no room, before it goes back to the queue for another worker. */
const KEEP_TICKET_MS = 200;

/**
 * Claims one trial of a stage in the database for each ticket that this worker takes from the stage's queue.
 *
 * Why both a queue and a claim? The queue says *that* there is work: it wakes a worker at once, with no polling, and
 * its length is the backlog on which judges are scaled. But it is first in, first out, and can lose or repeat a
 * message. So a ticket names no trial, and the claim says *which* work: the database gives each trial to one worker,
 * lets runs take turns, and skips those that are paused. A spare ticket claims nothing and is dropped, and the sweeper
 * replaces a lost one.
 */
export class TrialClaimer {
  private readonly tickets: Ticket[] = [];
  /** How many trials of each run this worker is working on. */
  private readonly held: Record<string, number> = {};
  /** As of the last claim. */
  private runs: RunningRun[] = [];
  private claiming = false;
  private lastClaim = 0;
  /** Ends the wait of kept tickets, when a trial is released or another ticket comes. */
  private wake?: () => void;

  constructor(
    private readonly stage: WorkStage,
    private readonly queue: TrialQueue,
    private readonly bus: Bus,
    private readonly worker: Worker,
    private readonly scope: Scope,
  ) {
    const slots = bus.slots(stage);
    // A command takes no ticket until it has a run of its own to work on.
    slots.resize(0);
    void scope.active.then(() => slots.resize(Math.min(worker.slots, IDLE_SLOTS)));
  }

  /** Call it once for each ticket. It gives a trial, which must be released afterwards, or undefined if there is none. */
  claim(): Promise<Claim | undefined> {
    return new Promise((resolve, reject) => {
      this.tickets.push({ resolve, reject });
      if (this.claiming) this.wake?.();
      else void this.serveTickets();
    });
  }

  release({ run: { id } }: Claim): void {
    if (--this.held[id]! === 0) delete this.held[id];
    this.wake?.();
  }

  /** Serves all the waiting tickets with one query, again and again until none is left. */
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
        const timedOut = await Promise.race([woken, sleep(KEEP_TICKET_MS, true)]);
        if (timedOut) await this.passOn(kept);
        else this.tickets.unshift(...kept);
      } catch (error) {
        for (const ticket of tickets) ticket.reject(error);
      }
    }
    this.claiming = false;
  }

  /** Gives each ticket a trial. Returns those left over that are worth keeping, and drops the rest. */
  private async exchange(tickets: Ticket[]): Promise<Ticket[]> {
    const { stage, worker, held } = this;
    const before = shareSlots(worker.slots, this.runs, held);
    const request = { stage, limit: tickets.length, held, room: before.room, only: this.scope.only };
    const askedAt = performance.now();
    const { trials, runs } = await this.queue.claim(request);
    this.runs = runs;
    for (const trial of trials) {
      held[trial.run_id] = (held[trial.run_id] ?? 0) + 1;
      tickets.pop()!.resolve({ trial, run: runs.find(({ id }) => id === trial.run_id)!, askedAt });
    }
    // The worker takes only as many tickets as its runs can use, which leaves the others to other workers. It takes one
    // more, because it learns of a new run only by claiming, and claims only when it has a ticket.
    const { room, usable } = shareSlots(worker.slots, runs, held);
    this.bus.slots(stage).resize(usable + (runs.length > 0 ? 1 : IDLE_SLOTS));
    // A left-over ticket may stand for a trial that still waits, if its run got all that it had room for.
    const isFull = ({ id }: RunningRun): boolean =>
      room[id] === 0 || trials.filter(({ run_id }) => run_id === id).length === before.room[id];
    return tickets.length > 0 && runs.some(isFull) ? tickets : this.drop(tickets);
  }

  /** Puts tickets back in the queue, where a worker with room for their run can take them. */
  private async passOn(tickets: Ticket[]): Promise<void> {
    await Promise.all(tickets.map(() => this.bus.publish(this.stage, { cause: null })));
    this.drop(tickets);
  }

  private drop(tickets: Ticket[]): [] {
    for (const ticket of tickets) ticket.resolve(undefined);
    return [];
  }
}
