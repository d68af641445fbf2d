import { NotFoundError, type Page, type PageQuery, type RunStatus, type Summary } from '@tutorgauge/domain';
import { In, IsNull, JsonContains, Raw, type FindOperator } from 'typeorm';
import type { Database, Transaction } from './database';
import { parseReference } from './dataset.repository';
import { RunRow } from './entities';
import { newestFirst } from './paging';
import { asJson } from './storable';

/** SQL for a `run` that is still open although none of its trials is. */
export const READY_TO_CLOSE = `status IN ('running', 'paused') AND has_trials AND NOT EXISTS (
  SELECT FROM trial WHERE run_id = run.id AND stage IN ('planned', 'tutor', 'student', 'judge', 'batched'))`;

/** SQL for a `run` that has no tutor left to call. */
const REPLAYED = `has_trials AND NOT EXISTS (SELECT FROM trial WHERE run_id = run.id AND replay IS NULL)`;

/** Which earlier run with the same identity stands in for a new one. `replaying` is one that is paused or has replays to go. */
export type Reuse = 'none' | 'replaying' | 'unfinished' | 'any';

export async function standsIn(
  { query }: Pick<Transaction, 'query'>,
  { id, status }: Pick<RunRow, 'id' | 'status'>,
  reuse: Reuse,
): Promise<boolean> {
  if (reuse === 'none' || status === 'complete') return reuse === 'any';
  if (reuse !== 'replaying' || status === 'paused') return true;
  return (await query(`SELECT FROM run WHERE id = $1 AND ${REPLAYED}`, [id])).length === 0;
}

/** Reads runs. `RunLifecycle` starts, stops and deletes them. */
export class RunRepository {
  constructor(private readonly database: Database) {}

  /** The latest run with this identity, if it stands in for a new one. */
  async findReusable(
    project_id: string,
    identity: string,
    reuse: Reuse,
  ): Promise<Pick<RunRow, 'id' | 'status' | 'budget_usd'> | null> {
    const latest = await this.database.table(RunRow).findOne({
      select: { id: true, status: true, budget_usd: true },
      where: { project_id, identity },
      order: { seq: 'DESC' },
      loadEagerRelations: false,
    });
    const query: Transaction['query'] = (sql, values) => this.database.query(sql, values);
    return latest && (await standsIn({ query }, latest, reuse)) ? latest : null;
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

  /** The runs that judged conversations as they were really said, oldest first. */
  observing(projectId: string): Promise<Pick<RunRow, 'id' | 'plan'>[]> {
    return this.database.query(
      `SELECT id, plan FROM run WHERE project_id = $1 AND 'observe' IN (plan ->> 'kind', plan ->> 'first') ORDER BY seq`,
      [projectId],
    );
  }

  /** The newest runs that have this tag. */
  async tagged(project_id: string, [key, value]: [string, string], limit: number): Promise<RunRow[]> {
    const where = { project_id, tags: JsonContains({ [key]: value }) };
    return (await newestFirst(this.database.table(RunRow), where, { limit })).items;
  }

  /** The datasets with the same content as this one. A run on one of them is reused for all, so it is listed under all. */
  private async datasetsLike(projectId: string, reference: string): Promise<FindOperator<string>> {
    const { name, version = null } = parseReference(reference);
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM dataset WHERE project_id = $1 AND built ->> 'content_hash' IN (
         SELECT built ->> 'content_hash' FROM dataset WHERE project_id = $1 AND name = $2 AND version = coalesce($3, version))`,
      [projectId, name, version],
    );
    return In(rows.map(({ id }) => id));
  }

  /** The ids of the unfinished runs on these datasets. */
  async unfinishedOn(datasetIds: string[]): Promise<string[]> {
    const where = { dataset_id: In(datasetIds), finished_at: IsNull() };
    const runs = await this.database.table(RunRow).find({ select: { id: true }, where, loadEagerRelations: false });
    return runs.map(({ id }) => id);
  }

  /** The running runs, among `only` if that is given. */
  running(only: string[] | null): Promise<Pick<RunRow, 'id' | 'has_trials'>[]> {
    return this.database.table(RunRow).find({
      select: { id: true, has_trials: true },
      where: { status: 'running', ...(only && { id: In(only) }) },
      loadEagerRelations: false,
    });
  }

  /** Whether the run is still open although none of its trials is. */
  async isReadyToClose(id: string): Promise<boolean> {
    const rows = await this.database.query(`SELECT FROM run WHERE id = $1 AND ${READY_TO_CLOSE}`, [id]);
    return rows.length > 0;
  }

  async noteTrouble(id: string, trouble: string | null): Promise<void> {
    await this.database.table(RunRow).update({ id }, { trouble });
  }

  isOutdated(id: string): Promise<boolean> {
    return this.database.table(RunRow).existsBy({ id, summary_outdated: true });
  }

  /** Does nothing if more than `erased` trials have been erased by now. */
  async saveInterimSummary(id: string, summary: Summary, erased = 0): Promise<void> {
    const erased_trials = Raw((column) => `json_array_length(${column}) = :erased`, { erased });
    await this.database
      .table(RunRow)
      .update({ id, finished_at: IsNull(), erased_trials }, { summary: asJson(summary) });
  }
}
