import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Scope, Worker } from '@tutorgauge/service';
import {
  BatchRepository,
  Database,
  JobRepository,
  LeaseRepository,
  RunRepository,
  TrialQueue,
} from '@tutorgauge/store';

const SWEEP_MS = 1500;

/** Wakes workers for whatever the database says is unfinished, so that a lost message or worker loses nothing. */
@Injectable()
export class Sweeper implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly runs: RunRepository,
    private readonly queue: TrialQueue,
    private readonly jobs: JobRepository,
    private readonly batches: BatchRepository,
    private readonly leases: LeaseRepository,
    private readonly bus: Bus,
    private readonly worker: Worker,
    private readonly scope: Scope,
  ) {}

  onApplicationBootstrap(): void {
    void this.scope.active.then(() => this.worker.every(SWEEP_MS, 'sweep', () => this.sweep()));
  }

  private async sweep(): Promise<void> {
    await this.leases.expire();
    if (!this.bus.isConnected()) return;
    const { only } = this.scope;
    const runs = await this.runs.running(only);
    const open = [...(await this.queue.countOpen(runs.map(({ id }) => id))), ...(await this.jobs.countRunning(only))];
    for (const { queue, count } of open) await this.bus.topUp(queue, count);

    const planned = runs.filter(({ has_trials }) => has_trials).map(({ id }) => id);
    await this.remind(
      'plan',
      runs.filter(({ has_trials }) => !has_trials).map(({ id }) => id),
    );
    await this.remind('admit', planned);
    await this.remind('settle', planned);
    await this.batches.dropUnwanted();
    // Collecting a batch costs nothing and frees its reservation. Embedded, no other process would do it.
    await this.remind('batch', await this.batches.runsWaiting(this.database.embedded ? null : only));
  }

  /** A service that is slow or down is not buried in reminders. */
  private async remind(queue: 'plan' | 'admit' | 'settle' | 'batch', runIds: string[]): Promise<void> {
    if (runIds.length === 0 || (await this.bus.backlog(queue)) >= runIds.length) return;
    await Promise.all(runIds.map((run_id) => this.bus.publish(queue, { run_id })));
  }
}
