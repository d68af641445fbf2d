import {
  NotFoundError,
  type Pace,
  type Page,
  type PageQuery,
  type Plan,
  type RunStatus,
  type Summary,
} from '@tutorgauge/domain';
import { In, IsNull, type FindOperator } from 'typeorm';
import type { Database, Query } from './database';
import { parseReference } from './dataset.repository';
import { RunRow } from './entities';
import { newId } from './ids';
import { newestFirst } from './paging';

export const DEFAULT_CONCURRENCY = 16;

export interface NewRun {
  project_id: string;
  dataset_id: string;
  identity: string;
  plan: Plan;
  pace: Pace;
  /** Which earlier run with this identity stands in for a new one. */
  reuse: 'none' | 'unfinished' | 'any';
}

export interface Started {
  id: string;
  start: 'new' | 'continued' | 'reused';
}

export class RunRepository {
  constructor(private readonly database: Database) {}

  start({ project_id, dataset_id, identity, plan, pace, reuse }: NewRun): Promise<Started> {
    return this.database.transaction(async (query) => {
      // Two equal requests at once must not both start a run.
      await query('SELECT FROM project WHERE id = $1 FOR NO KEY UPDATE', [project_id]);
      const [earlier] = await query<Pick<RunRow, 'id' | 'status'>>(
        'SELECT id, status FROM run WHERE project_id = $1 AND identity = $2 ORDER BY seq DESC LIMIT 1',
        [project_id, identity],
      );
      if (earlier && reuse !== 'none' && (earlier.status !== 'complete' || reuse === 'any'))
        return reopen(query, earlier.id, plan, pace);
      const id = newId();
      await query(
        `INSERT INTO run (id, project_id, dataset_id, identity, plan, concurrency, budget_usd, batch)
         VALUES ($1, $2, $3, $4, $5::text::json, $6, $7, $8)`,
        [
          id,
          project_id,
          dataset_id,
          identity,
          JSON.stringify(plan),
          pace.concurrency ?? DEFAULT_CONCURRENCY,
          pace.budget_usd ?? null,
          pace.batch ?? false,
        ],
      );
      return { id, start: 'new' };
    });
  }

  resume(id: string, plan: Plan, pace: Pace): Promise<Started> {
    return this.database.transaction((query) => reopen(query, id, plan, pace));
  }

  async latestWith(
    project_id: string,
    identity: string,
  ): Promise<Pick<RunRow, 'status' | 'plan' | 'budget_usd'> | undefined> {
    const [latest] = await this.database.query<RunRow>(
      'SELECT status, plan, budget_usd FROM run WHERE project_id = $1 AND identity = $2 ORDER BY seq DESC LIMIT 1',
      [project_id, identity],
    );
    return latest;
  }

  async find(id: string): Promise<RunRow | undefined> {
    return (await this.database.table(RunRow).findBy({ id }))[0];
  }

  async get(projectId: string, id: string): Promise<RunRow> {
    const run = await this.find(id);
    if (run?.project_id !== projectId)
      throw new NotFoundError(`There is no run ${id}. \`tutorgauge runs list\` shows the stored ones.`);
    return run;
  }

  async list(
    project_id: string,
    page: PageQuery,
    only: { dataset?: string; finished?: boolean } = {},
  ): Promise<Page<RunRow>> {
    const where = {
      project_id,
      ...(only.dataset !== undefined && { dataset: { id: await this.datasetsLike(project_id, only.dataset) } }),
      ...(only.finished && { status: In<RunStatus>(['complete', 'incomplete']) }),
    };
    return newestFirst(this.database.table(RunRow), where, page);
  }

  /** A run is reused for the same content under another name, so it counts as a run on both. */
  private async datasetsLike(projectId: string, reference: string): Promise<FindOperator<string>> {
    const { name, version = null } = parseReference(reference);
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM dataset WHERE project_id = $1 AND built ->> 'content_hash' IN (
         SELECT built ->> 'content_hash' FROM dataset WHERE project_id = $1 AND name = $2 AND version = coalesce($3, version))`,
      [projectId, name, version],
    );
    return In(rows.map(({ id }) => id));
  }

  /** The ids of the unfinished runs on every version of a dataset, or on `NAME@VERSION`. */
  async unfinishedOn(project_id: string, dataset: string): Promise<string[]> {
    const where = { project_id, dataset: parseReference(dataset), finished_at: IsNull() };
    return (await this.database.table(RunRow).findBy(where)).map(({ id }) => id);
  }

  /** The running runs, among `only` if that is given. */
  running(only: string[] | null): Promise<Pick<RunRow, 'id' | 'has_trials'>[]> {
    return this.database.query(
      `SELECT id, has_trials FROM run WHERE status = 'running' AND ($1::text[] IS NULL OR id = ANY($1))`,
      [only],
    );
  }

  /** The first reason to pause stands. */
  async pause(id: string, reason: string): Promise<void> {
    await this.database.query(`UPDATE run SET status = 'paused', reason = $2 WHERE id = $1 AND status = 'running'`, [
      id,
      reason,
    ]);
  }

  async cancel(id: string): Promise<void> {
    await this.database.query(
      `UPDATE run SET status = 'cancelled', reason = NULL WHERE id = $1 AND status IN ('running', 'paused')`,
      [id],
    );
  }

  /** Whether the run is still open although none of its trials is. */
  async isReadyToClose(id: string): Promise<boolean> {
    const rows = await this.database.query(`SELECT FROM run WHERE id = $1 AND ${READY_TO_CLOSE}`, [id]);
    return rows.length > 0;
  }

  /** Does nothing if a trial has been retried since the summary was made. */
  async close(id: string, summary: Summary): Promise<void> {
    const failed = summary.cells.reduce((sum, cell) => sum + cell.failed, 0);
    await this.database.transaction(async (query) => {
      await query('SELECT FROM run WHERE id = $1 FOR NO KEY UPDATE', [id]);
      await query(
        `UPDATE run SET status = $3, reason = NULL, summary = $2::text::json, finished_at = now()
         WHERE id = $1 AND ${READY_TO_CLOSE} AND $4 = (SELECT count(*) FROM trial WHERE run_id = $1 AND stage = 'failed')`,
        [id, JSON.stringify(summary), failed > 0 ? 'incomplete' : 'complete', failed],
      );
    });
  }

  async saveInterimSummary(id: string, summary: Summary): Promise<void> {
    await this.database.query('UPDATE run SET summary = $2::text::json WHERE id = $1 AND finished_at IS NULL', [
      id,
      JSON.stringify(summary),
    ]);
  }

  async delete(id: string): Promise<void> {
    await this.database.table(RunRow).delete({ id });
    await this.database.reclaim();
  }
}

const READY_TO_CLOSE = `status IN ('running', 'paused') AND has_trials AND NOT EXISTS (
  SELECT FROM trial WHERE run_id = run.id AND stage IN ('planned', 'tutor', 'student', 'judge', 'batched'))`;

/** Sets a run going again, with its failed trials back where they broke off. A pace that is not given stays. */
async function reopen(query: Query, id: string, plan: Plan, pace: Pace): Promise<Started> {
  const reopened = await query(
    `UPDATE run SET status = 'running', reason = NULL, finished_at = NULL, summary = NULL, plan = $2::text::json,
       concurrency = coalesce($3, concurrency), budget_usd = coalesce($4, budget_usd), batch = coalesce($5, batch)
     WHERE id = $1 AND status <> 'complete' RETURNING id`,
    [id, JSON.stringify(plan), pace.concurrency ?? null, pace.budget_usd ?? null, pace.batch ?? null],
  );
  if (reopened.length === 0) return { id, start: 'reused' };
  // The run whose replays this one judges may have played more of them since.
  await query(
    `UPDATE trial t SET replay = (SELECT replay FROM trial WHERE id = $2 || '-' || t.position)
     WHERE run_id = $1 AND stage = 'failed' AND replay IS NULL`,
    [id, plan.rejudges],
  );
  await query(
    `UPDATE trial SET stage = CASE WHEN replay IS NULL THEN 'planned' ELSE 'judge' END,
       failure = NULL, round = round + 1, claims = 0
     WHERE run_id = $1 AND stage = 'failed' AND (replay IS NOT NULL OR $2) AND $3`,
    // A run that judges another's replays plays none of its own, and an imported one does nothing at all.
    [id, plan.rejudges === null, plan.imported !== 'verdicts'],
  );
  return { id, start: 'continued' };
}
