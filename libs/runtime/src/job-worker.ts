import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { InputError, NotFoundError, UnavailableError, type JobFailure } from '@tutorgauge/domain';
import { Log, Scope, Worker } from '@tutorgauge/service';
import {
  CallRepository,
  isDiskFull,
  isTransient,
  JobRepository,
  Sealer,
  UploadRepository,
  type HeldJob,
  type JobQueue,
  type JobResult,
} from '@tutorgauge/store';
import pLimit from 'p-limit';
import { CallFailure, RequeueError, BlockedError } from './errors';
import { CallAccount } from './call-account';
import { LeaseService } from './lease.service';

type Work<Input> = (job: HeldJob<Input>, account: CallAccount) => Promise<JobResult>;

interface Attempt {
  job: HeldJob<Uint8Array>;
  account: CallAccount;
}

/**
 * A process is crowded when this many jobs of a queue are computing, or it holds this many with those that wait for a
 * model. It then takes a job only for a project of which it holds none, up to the `most`.
 */
const JOBS = { computing: 4, held: 8, most: 32 };
const MAX_CLAIMS = 5;
/** How long a job that this process cannot do just now is kept, so that it is not claimed again and again. */
const REST_MS = 2000;

/** What every kind of job does around its own work. */
@Injectable()
export class JobWorker {
  constructor(
    private readonly jobs: JobRepository,
    private readonly uploads: UploadRepository,
    private readonly calls: CallRepository,
    private readonly leases: LeaseService,
    private readonly sealer: Sealer,
    private readonly bus: Bus,
    private readonly worker: Worker,
    private readonly scope: Scope,
    private readonly log: Log,
  ) {}

  /** Gives the handler of a queue's tickets. */
  at<Input>(queue: JobQueue, work: Work<Input>): () => Promise<void> {
    const slots = this.bus.slots(queue);
    slots.resize(0);
    void this.scope.active.then(() => slots.resize(JOBS.most));
    const inHand = new Set<Attempt>();
    const inTurn = pLimit(1);
    return async () => {
      const attempt = await inTurn(() => this.claim(queue, inHand));
      if (!attempt) return;
      try {
        await this.perform(attempt, work);
      } finally {
        attempt.account.lease!.drop();
        inHand.delete(attempt);
      }
      // A ticket that came while the process was crowded has been dropped.
      if (inHand.size >= JOBS.computing - 1) await this.bus.publish(queue, { cause: null });
    };
  }

  /** Adds the job that it claims to `inHand`. */
  private async claim(queue: JobQueue, inHand: Set<Attempt>): Promise<Attempt | undefined> {
    if (this.worker.stopping.aborted) return undefined;
    const held: Record<string, number> = {};
    for (const { job } of inHand) held[job.project_id] = (held[job.project_id] ?? 0) + 1;
    const computing = [...inHand].filter(({ account }) => !account.isCalling).length;
    const crowded = computing >= JOBS.computing || inHand.size >= JOBS.held;
    const askedAt = performance.now();
    const job = await this.jobs.claim({ queue, held, crowded, only: this.scope.only });
    if (!job) return undefined;
    const account = new CallAccount(
      { project_id: job.project_id, account_id: job.id, trial_id: null, cell: 0 },
      { round: job.round, bounded: job.capped, batch: false },
      (step) => this.calls.ofJob({ job_id: job.id, step }),
      this.leases.take('job', job.lease, askedAt),
    );
    const attempt = { job, account };
    inHand.add(attempt);
    return attempt;
  }

  private async perform<Input>({ job, account }: Attempt, work: Work<Input>): Promise<void> {
    const { id, kind, upload_id } = job;
    let input: Input;
    try {
      input = this.sealer.openJson<Input>(job.input);
    } catch (error) {
      // This process has another secret. One with the right secret can still do the job.
      return this.handBackLater(job, error, true);
    }
    try {
      if (job.claims > MAX_CLAIMS)
        throw new BlockedError(`${MAX_CLAIMS} workers in a row stopped during this job. It may need more memory.`);
      const result = await work({ ...job, input }, account).finally(() => account.close());
      if (await this.jobs.complete(job, result)) this.log.info('job complete', { job_id: id, kind });
    } catch (error) {
      if (error instanceof RequeueError || error === this.worker.stopping.reason) return this.jobs.release(job, true);
      if (isTransient(error)) return this.handBackLater(job, error, isDiskFull(error));
      // An attempt that has been replaced meets errors of all kinds, and they are not the job's.
      if (!(await this.jobs.isHeld(job))) return this.log.warn('job lost', { job_id: id, kind });
      if (await this.jobs.fail(job, this.toJobFailure(error, id))) this.log.warn('job failed', { job_id: id, kind });
    }
    if (upload_id) await this.uploads.reclaim();
  }

  private async handBackLater(job: HeldJob, error: unknown, blameless: boolean): Promise<void> {
    this.log.error('job handed back', error, { job_id: job.id });
    await sleep(REST_MS, undefined, { signal: this.worker.stopping }).catch(() => undefined);
    await this.jobs.release(job, blameless);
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
