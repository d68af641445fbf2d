import { Any, IsNull, Not } from 'typeorm';
import type { CallOwner } from './call.repository';
import type { Database, Transaction } from './database';
import { BatchRequestRow, RunRow } from './entities';
import { newId } from './ids';
import { takenBy } from './lease.repository';
import { olderThan } from './time';

export interface BatchRequest<Prompt = unknown> {
  id: string;
  /** Null for an erased trial, whose request has no prompt and is never sent again. */
  trial_id: string | null;
  cell: number;
  step: string;
  attempt: number;
  prompt: Prompt;
  reserved_usd: number;
  /** How many batches it has been in. */
  sent: number;
}

/** A batch that was on its way to the provider, and whose id is not known. */
export interface Sending {
  key: string;
  since: Date;
  requestIds: string[];
}

const COLUMNS =
  'b.id, trial_id, coalesce(b.cell, (SELECT cell FROM trial WHERE id = trial_id)) AS cell, step, attempt, reserved_usd, sent';

/** Which of these runs have a batch that may still be running. A request is sent up to three times, for a day each. */
export async function runsWithProvider({ table }: Transaction, runIds: string[]): Promise<string[]> {
  const recent = { run_id: Any(runIds), created_at: Not(olderThan('3 days')) };
  const rows = await table(BatchRequestRow)
    .createQueryBuilder()
    .select('run_id')
    .distinct()
    .where([
      { ...recent, batch_id: Not(IsNull()) },
      { ...recent, sending: Not(IsNull()) },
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
         SELECT run_id AS id FROM batch_request WHERE batch_id IS NOT NULL OR sending IS NOT NULL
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
      `DELETE FROM batch_request b USING run r WHERE r.id = b.run_id AND batch_id IS NULL AND sending IS NULL
       AND NOT (r.status = 'running' AND r.batch AND trial_id IS NOT NULL)`,
    );
  }

  /**
   * Takes the requests that are in no batch yet, once no new one has come for `quietSeconds`, or the oldest has waited
   * `longestSeconds`. The lease's id is also the key of their sending, which is stored here before the provider sees it.
   */
  claimUnsent<Prompt>(
    runId: string,
    lease: string,
    wait: { quietSeconds: number; longestSeconds: number },
    limit: number,
  ): Promise<BatchRequest<Prompt>[]> {
    return this.database.query(
      `WITH unsent AS (SELECT id, created_at FROM batch_request WHERE run_id = $1 AND batch_id IS NULL AND sending IS NULL)
       UPDATE batch_request b SET ${takenBy('$2')}, sending = $2, sending_at = now()
       WHERE batch_id IS NULL AND sending IS NULL AND trial_id IS NOT NULL AND id IN (SELECT id FROM unsent ORDER BY created_at LIMIT $5)
         AND (SELECT max(created_at) < now() - make_interval(secs => $3) OR min(created_at) < now() - make_interval(secs => $4) FROM unsent)
       RETURNING ${COLUMNS}, prompt`,
      [runId, lease, wait.quietSeconds, wait.longestSeconds, limit],
    );
  }

  /** Takes the requests of a batch that has ended, unless another worker has. */
  claimSent<Prompt>(runId: string, batchId: string, lease: string): Promise<BatchRequest<Prompt>[]> {
    return this.database.query(
      `UPDATE batch_request b SET ${takenBy('$3')} WHERE run_id = $1 AND batch_id = $2 AND lease IS NULL
       RETURNING ${COLUMNS}, prompt`,
      [runId, batchId, lease],
    );
  }

  /** The sendings that their workers have let go of without an outcome. */
  listInDoubt(runId: string): Promise<Sending[]> {
    return this.database.query(
      `SELECT sending AS key, min(sending_at) AS since, array_agg(id) AS "requestIds" FROM batch_request
       WHERE run_id = $1 AND sending IS NOT NULL GROUP BY sending HAVING count(lease) = 0`,
      [runId],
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

  /** Records the outcome of a sending: its batch, or null for none. False if its requests have gone another way. */
  async resolve(runId: string, key: string, batchId: string | null): Promise<boolean> {
    const rows = await this.database.retryTransient(() =>
      this.database.query(
        `WITH placed AS (
           UPDATE batch_request SET lease = NULL, sending = NULL, batch_id = $3, sent = sent + ($3::text IS NOT NULL)::int
           WHERE run_id = $1 AND sending = $2)
         SELECT FROM batch_request WHERE run_id = $1 AND (sending = $2 OR batch_id = $3) LIMIT 1`,
        [runId, key, batchId],
      ),
    );
    return rows.length > 0;
  }

  /** It is kept with the run, since one judge may learn of a full queue and another send the next batch. */
  async setBackoff(run: RunRow, backoff: RunRow['batch_backoff']): Promise<void> {
    run.batch_backoff = backoff;
    await this.database.table(RunRow).update({ id: run.id }, { batch_backoff: backoff });
  }

  /** Lets go of whatever the lease still holds, as it stands. */
  async release(lease: string): Promise<void> {
    await this.database.retryTransient(() => this.database.table(BatchRequestRow).update({ lease }, { lease: null }));
  }

  /** Takes requests out of their batch. One that never `tried` them does not count as one of their sendings. */
  async unsend(lease: string, ids: string[], tried: boolean): Promise<void> {
    await this.database.retryTransient(() =>
      this.database.query(
        'UPDATE batch_request SET lease = NULL, batch_id = NULL, sent = sent - $3 WHERE lease = $1 AND id = ANY($2)',
        [lease, ids, tried ? 0 : 1],
      ),
    );
  }

  /** Fails the trial of a request. */
  async giveUp(lease: string, id: string, reason: string, raw: string | null = null): Promise<void> {
    await this.database.query(
      `WITH gone AS (DELETE FROM batch_request WHERE lease = $1 AND id = $2 RETURNING trial_id)
       UPDATE trial SET stage = 'failed', failure = $3::text::json WHERE id IN (SELECT trial_id FROM gone) AND stage = 'batched'`,
      [lease, id, JSON.stringify({ role: 'judge', reason, raw })],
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
