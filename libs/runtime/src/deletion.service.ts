import { Injectable } from '@nestjs/common';
import { RunLifecycle, RunRepository } from '@tutorgauge/store';
import { CancellationService } from './cancellation.service';

/**
 * Deletes runs and datasets, on request and for retention. It recalls their batches first: a batch that outlived its
 * run would go unbilled, and leave its text with the provider.
 */
@Injectable()
export class DeletionService {
  constructor(
    private readonly runs: RunRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly cancellation: CancellationService,
  ) {}

  async deleteRuns(ids: string[]): ReturnType<RunLifecycle['deleteRuns']> {
    await this.cancellation.cancel(ids);
    return this.lifecycle.deleteRuns(ids);
  }

  async deleteDatasets(ids: string[]): ReturnType<RunLifecycle['deleteDatasets']> {
    await this.cancellation.cancel(await this.runs.unfinishedOn(ids));
    return this.lifecycle.deleteDatasets(ids);
  }
}
