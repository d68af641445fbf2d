import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Worker } from '@tutorgauge/service';
import {
  DatasetRepository,
  IdempotencyRepository,
  JobRepository,
  ProjectRepository,
  UploadRepository,
} from '@tutorgauge/store';

const ROUND_MS = 60_000;

/** Deletes what may be kept no longer: when a gateway starts, and then every minute. */
@Injectable()
export class RetentionService implements OnApplicationBootstrap {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly jobs: JobRepository,
    private readonly datasets: DatasetRepository,
    private readonly idempotency: IdempotencyRepository,
    private readonly projects: ProjectRepository,
    private readonly worker: Worker,
  ) {}

  /** The first round ends before the first request, so that a command never shows what has expired. */
  onApplicationBootstrap(): Promise<void> {
    return new Promise((done) => this.worker.every(ROUND_MS, 'housekeeping', () => this.tidy().finally(done)));
  }

  private async tidy(): Promise<void> {
    await this.uploads.expire();
    await this.jobs.expire();
    await this.datasets.expireDrafts();
    await this.idempotency.expire();
    await this.projects.applyRetention();
  }
}
