import { NotFoundError, type JobFailure, type JobKind, type Page, type PageQuery } from '@tutorgauge/domain';
import { In, IsNull, Not } from 'typeorm';
import type { Database, Transaction } from './database';
import { CallRow, DatasetRow, JobRow, UploadRow } from './entities';
import { newId } from './ids';
import { takenBy } from './lease.repository';
import { newestFirst } from './paging';
import type { Sealer } from './sealer';
import { storable } from './storable';
import { olderThan } from './time';

export type JobQueue = JobRow['queue'];

export interface NewJob {
  project_id: string;
  kind: JobKind;
  queue: JobQueue;
  run_id?: string;
  input: object;
  upload?: { id: string; digest: string };
  hosts: string[];
  /** It is no part of the job's identity, and a continued job that is given none keeps its own. Null lifts it. */
  budget_usd?: number | null;
}

export interface HeldJob<Input = unknown> extends Pick<
  JobRow,
  'id' | 'project_id' | 'kind' | 'upload_id' | 'round' | 'claims'
> {
  lease: string;
  input: Input;
  /** Whether a budget or a monthly cap applies. */
  capped: boolean;
}

export interface JobClaim {
  queue: JobQueue;
  /** How many of this queue's jobs the worker holds, by project. */
  held: Record<string, number>;
  /** Whether it has room only for a project of which it holds none. */
  crowded: boolean;
  only: string[] | null;
}

type JobLease = Pick<HeldJob, 'id' | 'lease'>;

export interface JobResult {
  result: object;
  /** What `latestResult` finds it by. */
  subject?: string;
  /** The upload is deleted when its job ends, unless this is set. */
  keepUpload?: boolean;
  /** Some of its calls failed. The others are kept, so that asking again pays only for those. */
  partial?: boolean;
}

export class JobRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Asking again for a job that failed, in whole or part, or was cut off continues it, so its calls are not paid for twice. */
  async start({ project_id, kind, queue, run_id, input, upload, hosts, budget_usd }: NewJob): Promise<JobRow> {
    const identity = this.sealer.derive(JSON.stringify(['job', kind, input, upload?.digest])).toString('hex');
    // A complete job that still has its calls was partial. As a failed one, it is continued below.
    await this.database
      .table(JobRow)
      .createQueryBuilder()
      .update({ status: 'failed' })
      .where({ project_id, identity, status: 'complete' })
      .andWhere('EXISTS (SELECT FROM call WHERE job_id = job.id)')
      .execute();
    const [job] = await this.database.query<JobRow>(
      `INSERT INTO job AS j (id, project_id, kind, queue, identity, upload_id, input, hosts, budget_usd, run_id)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8::text::json, $9, $10)
       ON CONFLICT (project_id, identity) WHERE status <> 'complete' DO UPDATE SET
         status = 'running', failure = NULL, input = excluded.input, claims = 0,
         budget_usd = CASE WHEN $11 THEN j.budget_usd ELSE excluded.budget_usd END,
         upload_id = coalesce(j.upload_id, excluded.upload_id), round = j.round + (j.status = 'failed')::int
       RETURNING *`,
      [
        newId(),
        project_id,
        kind,
        queue,
        identity,
        upload?.id ?? null,
        this.sealer.sealJson(input),
        JSON.stringify(hosts),
        budget_usd ?? null,
        run_id ?? null,
        budget_usd === undefined,
      ],
    );
    return job!;
  }

  async get(project_id: string, id: string, kind?: JobKind): Promise<JobRow> {
    const job = await this.database.table(JobRow).findOneBy({ id, project_id, ...(kind && { kind }) });
    if (!job) throw new NotFoundError(`There is no ${kind ?? 'job'} ${id}.`);
    return job;
  }

  readFailure({ failure }: JobRow): JobFailure | null {
    return failure && this.sealer.openJson<JobFailure>(failure);
  }

  listComplete(project_id: string, kind: JobKind, page: PageQuery): Promise<Page<JobRow>> {
    return newestFirst(this.database.table(JobRow), { project_id, kind, status: 'complete' }, page);
  }

  async listUnfinished(project_id: string, kind: JobKind): Promise<JobRow[]> {
    const where = { project_id, kind, status: Not('complete' as const) };
    return (await newestFirst(this.database.table(JobRow), where, { limit: 20 })).items;
  }

  /**
   * The result of the newest complete job that has this subject, without one bulky field. One in which some rows
   * `failed` is given only if none is whole, and then the one in which the smallest share did.
   */
  async latestResult<Result>(
    projectId: string,
    kind: JobKind,
    subject: string,
    without: string,
  ): Promise<Result | null> {
    const [job] = await this.database.query<{ result: Result }>(
      `SELECT (SELECT json_object_agg(key, value) FROM json_each(result) WHERE key <> $4) AS result
       FROM job WHERE project_id = $1 AND kind = $2 AND subject = $3 AND status = 'complete'
       ORDER BY (result ->> 'failed')::float8 / nullif((result ->> 'planned')::float8, 0) NULLS FIRST, seq DESC LIMIT 1`,
      [projectId, kind, subject, without],
    );
    return job?.result ?? null;
  }

  /** Takes the oldest waiting job of the project of which the worker holds least. Its input is still sealed. */
  async claim({ queue, held, crowded, only }: JobClaim): Promise<HeldJob<Uint8Array> | undefined> {
    const inHand = '($4::text::json ->> project_id)::int';
    const [job] = await this.database.query<HeldJob<Uint8Array>>(
      `UPDATE job j SET ${takenBy('$2')}, claims = claims + 1 WHERE id = (
         SELECT id FROM job WHERE queue = $1 AND status = 'running' AND lease IS NULL
         AND ($3::text[] IS NULL OR id = ANY($3)) AND NOT ($5 AND ${inHand} IS NOT NULL)
         ORDER BY ${inHand} NULLS FIRST, seq LIMIT 1 FOR UPDATE SKIP LOCKED)
       RETURNING id, lease, project_id, kind, upload_id, round, claims, input,
         (SELECT coalesce(j.budget_usd, monthly_cap_usd) IS NOT NULL FROM project WHERE id = j.project_id) AS capped`,
      [queue, newId(), only, JSON.stringify(held), crowded],
    );
    return job;
  }

  isHeld({ id, lease }: JobLease): Promise<boolean> {
    return this.database.table(JobRow).existsBy({ id, lease });
  }

  /** Hands a job back. `blameless` says that the job is not why, so that this claim does not count against it. */
  async release({ id, lease }: JobLease, blameless: boolean): Promise<void> {
    const claims = (): string => `greatest(claims - ${Number(blameless)}, 0)`;
    await this.database.retryTransient(() =>
      this.database.table(JobRow).update({ id, lease }, { lease: null, claims }),
    );
  }

  /** Deletes the job's input, upload and stored calls, which may hold text and are no longer needed. */
  complete({ id, lease }: JobLease, { result, subject, keepUpload, partial }: JobResult): Promise<boolean> {
    const ending = { status: 'complete', result: storable(result), subject: subject ?? null } as const;
    return this.end({ id, lease }, ending, async ({ table }, { upload_id }) => {
      if (upload_id && !keepUpload) await table(UploadRow).delete({ id: upload_id });
      if (!partial) await table(CallRow).delete({ job_id: id });
    });
  }

  fail({ id, lease }: JobLease, failure: JobFailure): Promise<boolean> {
    const ending = { status: 'failed', failure: this.sealer.sealJson(failure) } as const;
    return this.end({ id, lease }, ending, async ({ table }, { upload_id }) => {
      if (upload_id) await table(UploadRow).delete({ id: upload_id });
      await table(DatasetRow).delete({ building_job_id: id });
    });
  }

  /** Does nothing, and gives false, if the lease has ended. */
  private end(
    { id, lease }: JobLease,
    ending: Partial<JobRow>,
    cleanUp: (transaction: Transaction, job: JobRow) => Promise<void>,
  ): Promise<boolean> {
    return this.database.retryTransient(() =>
      this.database.transaction(async (transaction) => {
        const jobs = transaction.table(JobRow);
        const job = await jobs.findOne({ where: { id, lease }, lock: { mode: 'for_no_key_update' } });
        if (!job) return false;
        await jobs.update({ id }, { ...ending, lease: null, input: null });
        await cleanUp(transaction, job);
        return true;
      }),
    );
  }

  async delete(id: string): Promise<void> {
    await this.database.table(JobRow).delete({ id });
  }

  countRunning(only: string[] | null): Promise<{ queue: JobQueue; count: number }[]> {
    return this.database
      .table(JobRow)
      .createQueryBuilder()
      .select(['queue', 'count(*)::int'])
      .where({ status: 'running', ...(only && { id: In(only) }) })
      .groupBy('queue')
      .getRawMany();
  }

  /** Calibrations and explanations are results and stay. Other jobs go after a week, and a preview with its upload. */
  async expire(): Promise<void> {
    const old = { lease: IsNull(), created_at: olderThan('7 days') };
    await this.database.table(JobRow).delete([
      { ...old, kind: Not(In<JobKind>(['calibration', 'explanation'])), status: 'complete' },
      { ...old, status: 'failed' },
      // An erasure is owed, however long no worker has come.
      { ...old, status: 'running', kind: Not<JobKind>('erasure') },
      { lease: IsNull(), kind: 'preview', upload_id: IsNull() },
    ]);
  }
}
