import { Any, IsNull, Not } from 'typeorm';
import type { CallOwner } from './call.repository';
import type { Database, Transaction } from './database';
import { BatchRequestRow } from './entities';
import { newId } from './ids';
import { olderThan } from './time';

export interface BatchRequest<Prompt = unknown> {
  id: string;
  trial_id: string;
  cell: number;
  step: string;
  attempt: number;
  prompt: Prompt;
  reserved_usd: number;
  /** How many batches it has been in. */
  sent: number;
}

const COLUMNS = 'b.id, trial_id, (SELECT cell FROM trial WHERE id = trial_id), step, attempt, reserved_usd, sent';

/** Which of these runs have a batch that may still be running. A request is sent up to three times, for a day each. */
export async function runsWithProvider({ table }: Transaction, runIds: string[]): Promise<string[]> {
  const recent = { run_id: Any(runIds), created_at: Not(olderThan('3 days')) };
  // A request that a worker holds may be on its way to the provider.
  const rows = await table(BatchRequestRow)
    .createQueryBuilder()
    .select('run_id')
    .distinct()
    .where([
      { ...recent, batch_id: Not(IsNull()) },
      { ...recent, worker_id: Not(IsNull()) },
    ])
    .getRawMany<{ run_id: string }>();
  return rows.map(({ run_id }) => run_id);
}

/** A judge's calls on their way through a provider's batch API. A request's row lives until its answer is stored. */
export class BatchRepository {
  constructor(private readonly database: Database) {}

  /** Takes over the call's reservation, since a batch outlives the worker that asked. */
  async add(owner: CallOwner, step: string, attempt: number, prompt: object, reservationId?: string): Promise<void> {
    await this.database.query(
      `WITH taken AS (DELETE FROM reservation WHERE id = $8 RETURNING usd)
       INSERT INTO batch_request (id, trial_id, run_id, project_id, step, attempt, prompt, reserved_usd)
       VALUES ($1, $2, $3, $4, $5, $6, $7::text::json, coalesce((SELECT usd FROM taken), 0)) ON CONFLICT DO NOTHING`,
      [
        newId(),
        owner.trial_id,
        owner.account_id,
        owner.project_id,
        step,
        attempt,
        JSON.stringify(prompt),
        reservationId ?? null,
      ],
    );
  }

  /** The runs that have calls in a batch or trials waiting for one, among `only` if that is given. */
  async runsWaiting(only: string[] | null): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM (
         SELECT run_id AS id FROM batch_request WHERE batch_id IS NOT NULL
         UNION SELECT id FROM run WHERE status = 'running' AND EXISTS (SELECT FROM trial WHERE run_id = run.id AND stage = 'batched')) r
       WHERE $1::text[] IS NULL OR id = ANY($1)`,
      [only],
    );
    return rows.map(({ id }) => id);
  }

  runsWithProvider(runIds: string[]): Promise<string[]> {
    return runsWithProvider(this.database, runIds);
  }

  /** Frees the money held by requests that will not be sent. Their trials ask again when their run goes on. */
  async dropUnwanted(): Promise<void> {
    await this.database.query(
      `DELETE FROM batch_request b USING run r WHERE r.id = b.run_id AND batch_id IS NULL AND worker_id IS NULL
       AND NOT (r.status = 'running' AND r.batch)`,
    );
  }

  /**
   * Takes the requests that are in no batch yet, once no new one has come for `quietSeconds`, or the oldest has waited
   * `longestSeconds`.
   */
  claimUnsent<Prompt>(
    runId: string,
    workerId: string,
    wait: { quietSeconds: number; longestSeconds: number },
    limit: number,
  ): Promise<BatchRequest<Prompt>[]> {
    return this.database.query(
      `WITH unsent AS (SELECT id, created_at FROM batch_request WHERE run_id = $1 AND batch_id IS NULL AND worker_id IS NULL)
       UPDATE batch_request b SET worker_id = $2
       WHERE batch_id IS NULL AND worker_id IS NULL AND id IN (SELECT id FROM unsent ORDER BY created_at LIMIT $5)
         AND (SELECT max(created_at) < now() - make_interval(secs => $3) OR min(created_at) < now() - make_interval(secs => $4) FROM unsent)
       RETURNING ${COLUMNS}, prompt`,
      [runId, workerId, wait.quietSeconds, wait.longestSeconds, limit],
    );
  }

  /** Takes the requests of a batch that has ended, unless another worker has. */
  claimSent<Prompt>(runId: string, batchId: string, workerId: string): Promise<BatchRequest<Prompt>[]> {
    return this.database.query(
      `UPDATE batch_request b SET worker_id = $3 WHERE run_id = $1 AND batch_id = $2 AND worker_id IS NULL RETURNING ${COLUMNS}, prompt`,
      [runId, batchId, workerId],
    );
  }

  async listBatchIds(run_id: string): Promise<string[]> {
    const rows = await this.database
      .table(BatchRequestRow)
      .createQueryBuilder()
      .select('batch_id')
      .distinct()
      .where({ run_id, batch_id: Not(IsNull()) })
      .getRawMany<{ batch_id: string }>();
    return rows.map(({ batch_id }) => batch_id);
  }

  /** Releases requests from their worker, and records the batch that they are now in: null for none. */
  async place(ids: string[], batchId: string | null): Promise<void> {
    await this.database.retryTransient(() =>
      this.database.query(
        `UPDATE batch_request SET worker_id = NULL, batch_id = $2,
           sent = sent + ($2::text IS NOT NULL AND batch_id IS NULL)::int WHERE id = ANY($1)`,
        [ids, batchId],
      ),
    );
  }

  /** Releases requests from a batch that never tried them, which does not count as one of their sendings. */
  async unsend(ids: string[]): Promise<void> {
    await this.database.retryTransient(() =>
      this.database.query(
        'UPDATE batch_request SET worker_id = NULL, batch_id = NULL, sent = sent - 1 WHERE id = ANY($1) AND batch_id IS NOT NULL',
        [ids],
      ),
    );
  }

  async remove(ids: string[]): Promise<void> {
    await this.database.retryTransient(() => this.database.table(BatchRequestRow).delete({ id: Any(ids) }));
  }

  /** Fails the trials of these requests. */
  async giveUp(ids: string[], reason: string, raw: string | null = null): Promise<void> {
    await this.database.query(
      `WITH gone AS (DELETE FROM batch_request WHERE id = ANY($1) RETURNING trial_id)
       UPDATE trial SET stage = 'failed', failure = $2::text::json WHERE id IN (SELECT trial_id FROM gone) AND stage = 'batched'`,
      [ids, JSON.stringify({ role: 'judge', reason, raw })],
    );
  }

  /** Returns to the judges the trials that wait for no more answers. Gives their ids. */
  async wake(runId: string): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `UPDATE trial t SET stage = 'judge' WHERE run_id = $1 AND stage = 'batched'
       AND NOT EXISTS (SELECT FROM batch_request WHERE trial_id = t.id) RETURNING id`,
      [runId],
    );
    return rows.map(({ id }) => id);
  }
}
