import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Scope } from '@tutorgauge/service';
import { BatchRepository, RunLifecycle } from '@tutorgauge/store';

const WAIT_MS = 8000;

@Injectable()
export class CancellationService {
  constructor(
    private readonly lifecycle: RunLifecycle,
    private readonly batches: BatchRepository,
    private readonly scope: Scope,
    private readonly bus: Bus,
  ) {}

  /** Cancels runs, has the judges recall their batches, and waits a few seconds for the provider to give those back. */
  async cancel(runIds: string[]): Promise<void> {
    for (const id of runIds) await this.lifecycle.cancel(id);
    for (const until = Date.now() + WAIT_MS; Date.now() < until; await sleep(250)) {
      const away = await this.batches.runsWithProvider(runIds);
      if (away.length === 0) return;
      for (const run_id of away) {
        this.scope.add(run_id);
        await this.bus.publish('batch', { run_id });
      }
    }
  }
}
