import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Scope } from '@tutorgauge/service';
import { BatchRepository, RunLifecycle } from '@tutorgauge/store';
import { CONFIRMED_FOR_MS } from './lease.service';

const WAIT_MS = 8000;

/** Stops runs on request. Once a method has resolved, no worker sends another call for them. */
@Injectable()
export class CancellationService {
  constructor(
    private readonly lifecycle: RunLifecycle,
    private readonly batches: BatchRepository,
    private readonly scope: Scope,
    private readonly bus: Bus,
  ) {}

  async pause(runId: string, reason: string): Promise<void> {
    if (await this.lifecycle.pause(runId, reason)) await sleep(CONFIRMED_FOR_MS);
  }

  /** Cancels runs, has the judges recall their batches, and waits a few seconds for the provider to give those back. */
  async cancel(runIds: string[]): Promise<void> {
    let hasStopped = false;
    for (const id of runIds) if (await this.lifecycle.cancel(id)) hasStopped = true;
    if (hasStopped) await sleep(CONFIRMED_FOR_MS);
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
