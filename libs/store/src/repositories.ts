import { BatchRepository } from './batch.repository';
import { CallRepository } from './call.repository';
import type { Database } from './database';
import { DatasetRepository } from './dataset.repository';
import { IdempotencyRepository } from './idempotency.repository';
import { ItemRepository } from './item.repository';
import { JobRepository } from './job.repository';
import { KeyRepository } from './key.repository';
import { PreviewRepository } from './preview.repository';
import { ProjectRepository } from './project.repository';
import { ReservationRepository } from './reservation.repository';
import { RunRepository } from './run.repository';
import type { Sealer } from './sealer';
import { TaskRepository } from './task.repository';
import { TrialQueue } from './trial-queue';
import { TrialRepository } from './trial.repository';
import { UploadRepository } from './upload.repository';
import { VoteRepository } from './vote.repository';
import { WorkerRepository } from './worker.repository';

/** One of each, for all the services of a process, so that they share batches and caches. */
export function createRepositories(database: Database, sealer: Sealer): object[] {
  return [
    BatchRepository,
    CallRepository,
    DatasetRepository,
    IdempotencyRepository,
    ItemRepository,
    JobRepository,
    KeyRepository,
    PreviewRepository,
    ProjectRepository,
    ReservationRepository,
    RunRepository,
    TaskRepository,
    TrialQueue,
    TrialRepository,
    UploadRepository,
    VoteRepository,
    WorkerRepository,
  ].map((Repository) => new Repository(database, sealer));
}
