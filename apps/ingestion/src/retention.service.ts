import { Injectable } from '@nestjs/common';
import { Deployment } from '@tutorgauge/config';
import { DeletionService } from '@tutorgauge/runtime';
import { Scope, Worker } from '@tutorgauge/service';
import {
  DatasetRepository,
  EventRepository,
  IdempotencyRepository,
  JobRepository,
  ProjectRepository,
  RetentionRepository,
  SessionRepository,
  UploadRepository,
  WebhookRepository,
} from '@tutorgauge/store';

const ROUND_MS = 60_000;
/** Bounds the size of one transaction. */
const RUNS_AT_ONCE = 500;

/** Deletes what may be kept no longer. */
@Injectable()
export class RetentionService {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly jobs: JobRepository,
    private readonly datasets: DatasetRepository,
    private readonly idempotency: IdempotencyRepository,
    private readonly events: EventRepository,
    private readonly sessions: SessionRepository,
    private readonly webhooks: WebhookRepository,
    private readonly projects: ProjectRepository,
    private readonly retention: RetentionRepository,
    private readonly deletion: DeletionService,
    private readonly worker: Worker,
    private readonly scope: Scope,
    private readonly deployment: Deployment,
  ) {}

  /** Starts a round every minute. Resolves when the first has ended, so that a command shows nothing that has expired. */
  start(): Promise<void> {
    return new Promise((done) => this.worker.every(ROUND_MS, 'retention', () => this.round().finally(done)));
  }

  private async round(): Promise<void> {
    await this.uploads.expire(this.deployment.cluster !== null || this.scope.only === null);
    await this.jobs.expire();
    await this.datasets.expireDrafts();
    await this.idempotency.expire();
    await this.events.expire();
    await this.sessions.expire();
    await this.webhooks.expire();
    await this.deleteDatasets(await this.deleteRuns());
    await this.retention.deleteExpiredJobs();
  }

  /** Returns the datasets of the runs that must wait for a provider's batch, and so for a later round. */
  private async deleteRuns(): Promise<Set<string>> {
    const waiting = new Set<string>();
    const expired = await this.retention.expiredRuns();
    while (expired.length > 0) {
      const runs = expired.splice(0, RUNS_AT_ONCE);
      const { deleted, kept } = await this.deletion.deleteRuns(runs.map(({ id }) => id));
      for (const { id, project_id, dataset_id } of runs) {
        if (deleted.includes(id)) await this.projects.audit(project_id, 'retention', 'run.delete', id);
        if (kept.includes(id)) waiting.add(dataset_id);
      }
    }
    return waiting;
  }

  private async deleteDatasets(except: Set<string>): Promise<void> {
    for (const { id, project_id, name, version } of await this.retention.expiredDatasets()) {
      const deleted = except.has(id) ? null : await this.deletion.deleteDatasets([id]);
      if (deleted?.versions) await this.projects.audit(project_id, 'retention', 'dataset.delete', `${name}@${version}`);
    }
  }
}
