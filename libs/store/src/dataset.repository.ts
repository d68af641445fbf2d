import { NotFoundError, type Built, type Page, type PageQuery } from '@tutorgauge/domain';
import { IsNull, Not } from 'typeorm';
import type { Database } from './database';
import { DatasetRow } from './entities';
import { recordEvent } from './event.repository';
import { newId } from './ids';
import { newestFirst } from './paging';
import { storableJson } from './storable';

/** Splits `NAME` or `NAME@VERSION`. */
export function parseReference(reference: string): { name: string; version?: number } {
  const [, name, version] = /^(.+)@v?(\d{1,9})$/.exec(reference) ?? [];
  return name === undefined ? { name: reference } : { name, version: Number(version) };
}

const missing = (reference: string): NotFoundError =>
  new NotFoundError(`There is no dataset "${reference}". \`tutorgauge datasets list\` shows the stored ones.`);

export class DatasetRepository {
  constructor(private readonly database: Database) {}

  find(project_id: string, reference: string): Promise<DatasetRow | null> {
    return this.database.table(DatasetRow).findOne({
      where: { project_id, version: Not(IsNull()), ...parseReference(reference) },
      order: { version: 'DESC' },
    });
  }

  async get(projectId: string, reference: string): Promise<DatasetRow> {
    const dataset = await this.find(projectId, reference);
    if (!dataset) throw missing(reference);
    return dataset;
  }

  async byId(id: string): Promise<DatasetRow> {
    const dataset = await this.database.table(DatasetRow).findOneBy({ id });
    if (!dataset) throw new NotFoundError('The dataset has been deleted.');
    return dataset;
  }

  list(project_id: string, page: PageQuery): Promise<Page<DatasetRow>> {
    return newestFirst(this.database.table(DatasetRow), { project_id, version: Not(IsNull()) }, page);
  }

  /** Starts a dataset that nobody sees until it is published, in place of any that this job left unfinished. */
  async begin(draft: { project_id: string; name: string; benchmark: string; job_id?: string }): Promise<string> {
    const id = newId();
    await this.database.query(
      `WITH earlier AS (DELETE FROM dataset WHERE building_job_id = $2)
       INSERT INTO dataset (id, building_job_id, project_id, name, benchmark) VALUES ($1, $2, $3, $4, $5)`,
      [id, draft.job_id ?? null, draft.project_id, draft.name, draft.benchmark],
    );
    return id;
  }

  async discard(id: string): Promise<void> {
    await this.database.query('DELETE FROM dataset WHERE id = $1 AND version IS NULL', [id]);
  }

  /** Deletes what a process that died was building outside a job. */
  async expireDrafts(): Promise<void> {
    await this.database.query(
      `DELETE FROM dataset WHERE version IS NULL AND building_job_id IS NULL AND created_at < now() - interval '1 hour'`,
    );
  }

  /** Makes the dataset its name's next version. If the latest version is the same, that one is returned instead. */
  publish(id: string, counts: Record<string, number>, built: Built): Promise<DatasetRow> {
    return this.database.transaction(async (transaction) => {
      const { query } = transaction;
      const [draft] = await query<DatasetRow>(
        'SELECT d.project_id, d.name FROM dataset d JOIN project p ON p.id = d.project_id WHERE d.id = $1 FOR NO KEY UPDATE',
        [id],
      );
      if (!draft) throw new NotFoundError('The dataset was deleted while it was being built.');
      const [latest] = await query<DatasetRow>(
        'SELECT * FROM dataset WHERE project_id = $1 AND name = $2 AND version IS NOT NULL ORDER BY version DESC LIMIT 1',
        [draft.project_id, draft.name],
      );
      const items = Object.values(counts).reduce((sum, count) => sum + count, 0);
      // The hash covers the items alone, so it cannot tell apart two sets of transcripts that await labels.
      if (items > 0 && latest && JSON.stringify(latest.built) === storableJson(built)) {
        await query('DELETE FROM dataset WHERE id = $1', [id]);
        return latest;
      }
      const [published] = await query<DatasetRow>(
        `UPDATE dataset SET building_job_id = NULL, version = $2, items = $3, counts = $4::text::json, built = $5::text::json
         WHERE id = $1 RETURNING *`,
        [id, (latest?.version ?? 0) + 1, items, JSON.stringify(counts), storableJson(built)],
      );
      const { project_id, name, version } = published!;
      const data = { name, version, items };
      await recordEvent(transaction, { project_id, type: 'dataset.created', subject_id: id, data });
      return published!;
    });
  }

  /** The ids of every version of `NAME`, or of `NAME@VERSION` alone. */
  async versionIds(project_id: string, reference: string): Promise<string[]> {
    const where = { project_id, version: Not(IsNull()), ...parseReference(reference) };
    const versions = await this.database.table(DatasetRow).find({ select: { id: true }, where });
    if (versions.length === 0) throw missing(reference);
    return versions.map(({ id }) => id);
  }
}
