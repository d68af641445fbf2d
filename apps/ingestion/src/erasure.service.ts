import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { InputError, type Erasure, type JobInputs } from '@tutorgauge/domain';
import { CONFIRMED_FOR_MS } from '@tutorgauge/runtime';
import { Scope } from '@tutorgauge/service';
import { Database, ErasureRepository, JobRepository, type HeldJob, type JobResult } from '@tutorgauge/store';
import { ErasureSearchService } from './erasure-search.service';

const POLL_MS = 250;
/** An erasure that cannot end must not keep every command from starting. */
const LONGEST_WAIT_MS = 120_000;
const KIND_FLAGS = 'Add --kind student or --kind transcript.';

/** Erases students and transcripts from a project. */
@Injectable()
export class ErasureService {
  constructor(
    private readonly erasures: ErasureRepository,
    private readonly searches: ErasureSearchService,
    private readonly jobs: JobRepository,
    private readonly database: Database,
    private readonly scope: Scope,
    private readonly bus: Bus,
  ) {}

  async erase(job: HeldJob<JobInputs['erasure']>, signal: AbortSignal): Promise<JobResult> {
    const { id, project_id, input } = job;
    // An earlier attempt may have deleted everything, and left its report.
    const { result: earlier } = await this.jobs.get(project_id, id);
    for (;;) {
      const { order, hits } = await this.searches.search(project_id, input, signal);
      if (input.dry_run) return { result: order.report };
      refuseAmbiguous(order.report);
      const report = earlier && hits.length === 0 ? (earlier as Erasure) : order.report;
      if (order.blocks.length > 0 && !(await this.erasures.erase(job, { ...order, report }))) continue;
      // After this time no worker sends a call for a deleted trial.
      await sleep(CONFIRMED_FOR_MS);
      await this.awaitSummaries(project_id, signal);
      await this.erasures.finish(hits);
      return { result: report };
    }
  }

  /** With no server, nothing else would go on with an erasure that was cut off. So each command first finishes it. */
  async finishInterrupted(): Promise<void> {
    if (!this.database.embedded || this.scope.serving) return;
    const until = Date.now() + LONGEST_WAIT_MS;
    for (const id of await this.erasures.listRunning()) {
      this.scope.add(id);
      await this.bus.publish('ingestion', { cause: id });
      while (Date.now() < until && (await this.erasures.listRunning()).includes(id)) await sleep(POLL_MS);
    }
  }

  private async awaitSummaries(projectId: string, signal: AbortSignal): Promise<void> {
    for (let outdated; (outdated = await this.erasures.listOutdatedRuns(projectId)).length > 0; await sleep(POLL_MS)) {
      signal.throwIfAborted();
      if ((await this.bus.backlog('settle')) >= outdated.length) continue;
      for (const run_id of outdated) await this.bus.publish('settle', { run_id });
    }
  }
}

function refuseAmbiguous({ ids }: Erasure): void {
  const at = ids.findIndex(({ outcome }) => outcome === 'ambiguous');
  if (at >= 0)
    throw new InputError(`Nothing was erased. Id ${at + 1} of ${ids.length}: ${ids[at]!.text} ${KIND_FLAGS}`);
}
