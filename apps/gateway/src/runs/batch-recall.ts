import { setTimeout as sleep } from 'node:timers/promises';
import { ConflictException, Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Scope } from '@tutorgauge/service';
import { BatchRepository, RunRepository } from '@tutorgauge/store';

const WAIT_MS = 8000;

/** Cancels runs, and calls back what they have with a provider's batch API. */
@Injectable()
export class BatchRecall {
  constructor(
    private readonly runs: RunRepository,
    private readonly batches: BatchRepository,
    private readonly scope: Scope,
    private readonly bus: Bus,
  ) {}

  /** Whether the provider has given everything back. */
  async cancel(runIds: string[]): Promise<boolean> {
    for (const id of runIds) await this.runs.cancel(id);
    for (const until = Date.now() + WAIT_MS; Date.now() < until; await sleep(250)) {
      const away = await this.batches.runsWithProvider(runIds);
      if (away.length === 0) return true;
      for (const run_id of away) {
        this.scope.add(run_id);
        await this.bus.publish('batch', { run_id });
      }
    }
    return false;
  }

  /** A batch that outlived its run would go unbilled, and leave its text with the provider. */
  async beforeDeleting(runIds: string[]): Promise<void> {
    if (await this.cancel(runIds)) return;
    throw new ConflictException(
      "A provider still has a batch of the judge's calls. It has been asked to cancel it, which can take ten minutes. Delete again after that.",
    );
  }
}
