import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { InputError, NotFoundError, UnavailableError, type JobFailure } from '@tutorgauge/domain';
import { Log, Scope, Worker } from '@tutorgauge/service';
import {
  CallRepository,
  isTransient,
  JobRepository,
  UploadRepository,
  type HeldJob,
  type JobQueue,
  type JobResult,
} from '@tutorgauge/store';
import { CallFailure, RequeueError, BlockedError } from './errors';
import { CallAccount } from './call-account';

type Work<Input> = (job: HeldJob<Input>, account: CallAccount) => Promise<JobResult>;

const JOBS_AT_ONCE = 4;
const MAX_CLAIMS = 5;

/** What every kind of job does around its own work. */
@Injectable()
export class JobWorker {
  constructor(
    private readonly jobs: JobRepository,
    private readonly uploads: UploadRepository,
    private readonly calls: CallRepository,
    private readonly bus: Bus,
    private readonly worker: Worker,
    private readonly scope: Scope,
    private readonly log: Log,
  ) {}

  /** Gives the handler of a queue's tickets. */
  at<Input>(queue: JobQueue, work: Work<Input>): () => Promise<void> {
    const slots = this.bus.slots(queue);
    slots.resize(0);
    void this.scope.active.then(() => slots.resize(JOBS_AT_ONCE));
    return async () => {
      const job = await this.jobs.claim(queue, this.worker.id, this.scope.only);
      if (job) await this.perform(job as HeldJob<Input>, work);
    };
  }

  private async perform<Input>(job: HeldJob<Input>, work: Work<Input>): Promise<void> {
    const { id, project_id, kind, upload_id } = job;
    const account = new CallAccount(
      { project_id, account_id: id, trial_id: null, cell: 0 },
      { round: job.round, bounded: job.capped, batch: false },
      (step) => this.calls.ofJob({ job_id: id, step }),
    );
    try {
      if (job.claims > MAX_CLAIMS)
        throw new BlockedError(`${MAX_CLAIMS} workers in a row stopped during this job. It may need more memory.`);
      await this.jobs.complete(id, this.worker.id, await work(job, account).finally(() => account.close()));
      this.log.info('job complete', { job_id: id, kind });
    } catch (error) {
      if (error instanceof RequeueError || error === this.worker.stopping.reason || isTransient(error)) {
        return this.jobs.release(id, this.worker.id);
      }
      await this.jobs.fail(id, this.worker.id, this.toJobFailure(error, id));
      this.log.warn('job failed', { job_id: id, kind });
    }
    if (upload_id) await this.uploads.reclaim();
  }

  private toJobFailure(error: unknown, job_id: string): JobFailure {
    const { name, message } = error as Error;
    if (error instanceof InputError || error instanceof NotFoundError) return { message, bad_input: true };
    if ([BlockedError, CallFailure, UnavailableError].some((kind) => error instanceof kind))
      return { message, bad_input: false };
    this.log.error('job broke its worker', error, { job_id });
    return {
      message: `Tutorgauge could not do this job (${name}). The log has the cause, under ${job_id}.`,
      bad_input: false,
    };
  }
}
