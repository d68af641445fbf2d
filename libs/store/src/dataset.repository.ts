import { createHash } from 'node:crypto';
import { InputError, NotFoundError, type Built, type Page, type PageQuery } from '@tutorgauge/domain';
import { IsNull, MoreThan, Not } from 'typeorm';
import type { Database, Transaction } from './database';
import { DatasetNameRow, DatasetRow, JobRow, ProjectRow } from './entities';
import { recordEvent } from './event.repository';
import { newId } from './ids';
import { newestFirst } from './paging';
import { storable, storableJson } from './storable';
import { olderThan } from './time';

/** Splits `NAME` or `NAME@VERSION`. */
export function parseReference(reference: string): { name: string; version?: number } {
  const [, name, version] = /^(.+)@v?(\d{1,9})$/.exec(reference) ?? [];
  return name === undefined ? { name: reference } : { name, version: Number(version) };
}

const missing = (reference: string): NotFoundError =>
  new NotFoundError(`There is no dataset "${reference}". \`tutorgauge datasets list\` shows the stored ones.`);

type Draft = Pick<DatasetRow, 'project_id' | 'name' | 'benchmark'> &
  ({ job_id: string; lease: string } | { job_id?: undefined; lease?: undefined });
/** The version that lessons are added to, and its attachment whose rows teachers vote on. */
export interface Base {
  dataset: DatasetRow;
  attachment: string;
}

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

  /** The version that was made by adding lessons to this one. */
  findExtension(dataset: DatasetRow): Promise<DatasetRow | null> {
    return findExtension(this.database, dataset);
  }

  list(project_id: string, page: PageQuery): Promise<Page<DatasetRow>> {
    return newestFirst(this.database.table(DatasetRow), { project_id, version: Not(IsNull()) }, page);
  }

  /**
   * Starts a dataset that nobody sees until it is published, in place of any that an earlier attempt at this job began.
   * That attempt can then neither add to its own nor publish it.
   */
  begin({ job_id, lease, ...draft }: Draft): Promise<string> {
    return this.database.transaction(async ({ table }) => {
      if (job_id) {
        const job = await table(JobRow).findOne({ where: { id: job_id, lease }, lock: { mode: 'for_no_key_update' } });
        if (!job) throw new NotFoundError('The job has been deleted, or has passed to another worker.');
        await table(DatasetRow).delete({ building_job_id: job_id });
      }
      const id = newId();
      await table(DatasetRow).insert({ id, ...draft, building_job_id: job_id });
      return id;
    });
  }

  async discard(id: string): Promise<void> {
    await this.database.table(DatasetRow).delete({ id, version: IsNull() });
  }

  /** Deletes the drafts that belong to no job and were left by a process that died. */
  async expireDrafts(): Promise<void> {
    await this.database
      .table(DatasetRow)
      .delete({ version: IsNull(), building_job_id: IsNull(), created_at: olderThan('1 hour') });
  }

  /** Makes the dataset its name's next version. If the latest version is the same, that one is returned instead. */
  publish(id: string, counts: Record<string, number>, asBuilt: Built, base?: Base): Promise<DatasetRow> {
    return this.database.transaction(async (transaction) => {
      const datasets = transaction.table(DatasetRow);
      const lock = { mode: 'for_no_key_update' } as const;
      const draft = await datasets.findOne({ where: { id }, lock });
      if (!draft) throw new NotFoundError('The dataset was deleted while it was being built.');
      const { project_id, name } = draft;
      // Two builds at once must not take the same number.
      await transaction.table(ProjectRow).find({ where: { id: project_id }, lock });
      const built = { ...asBuilt, content_hash: await findFreeHash(transaction, project_id, asBuilt.content_hash) };
      const latest = await datasets.findOne({
        where: { project_id, name, version: Not(IsNull()) },
        order: { version: 'DESC' },
      });
      const items = Object.values(counts).reduce((sum, count) => sum + count, 0);
      // The hash covers the items alone, so it cannot tell apart two sets of transcripts that await labels.
      const isSame = !base && items > 0 && latest && JSON.stringify(latest.built) === storableJson(built);
      if (isSame && !(await tagsDiffer(transaction, latest.id, id))) {
        await addStudents(transaction, latest.id, id);
        await datasets.delete({ id });
        return latest;
      }
      if (base) await takeOverVotes(transaction, base, id);
      const version = await nextVersion(transaction, draft, latest?.version ?? 0);
      await datasets.update({ id }, { building_job_id: null, version, items, counts, built: storable(built) });
      const data = { name, version, items };
      await recordEvent(transaction, { project_id, type: 'dataset.created', subject_id: id, data });
      return datasets.findOneByOrFail({ id });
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

/** A dataset keeps its hash when items are erased from it. One that has them again must not be taken for it. */
async function findFreeHash(transaction: Transaction, projectId: string, hash: string): Promise<string> {
  const erasedFrom = await transaction.query(
    `SELECT FROM dataset WHERE project_id = $1 AND json_array_length(erased_items) > 0 AND built ->> 'content_hash' = $2`,
    [projectId, hash],
  );
  if (erasedFrom.length === 0) return hash;
  return findFreeHash(transaction, projectId, createHash('sha256').update(hash).digest('hex'));
}

/** `latest` counts too, because during an upgrade an older process can publish without noting its number. */
async function nextVersion({ table }: Transaction, { project_id, name }: DatasetRow, latest: number): Promise<number> {
  const given = await table(DatasetNameRow).findOneBy({ project_id, name });
  const last_version = Math.max(given?.last_version ?? 0, latest) + 1;
  await table(DatasetNameRow).upsert({ project_id, name, last_version }, ['project_id', 'name']);
  return last_version;
}

function findExtension(within: Pick<Transaction, 'table'>, dataset: DatasetRow): Promise<DatasetRow | null> {
  const { project_id, name, version } = dataset;
  return within
    .table(DatasetRow)
    .createQueryBuilder()
    .where({ project_id, name, version: MoreThan(version) })
    .andWhere(`built -> 'provenance' -> 'added_to' ->> 'version' = :base`, { base: String(version) })
    .getOne();
}

/** The base keeps its own, so that deleting the new version loses no earlier vote. Its rows come first in the new one. */
async function takeOverVotes(transaction: Transaction, { dataset, attachment }: Base, id: string): Promise<void> {
  if (await findExtension(transaction, dataset))
    throw new InputError('Other lessons were added to the dataset meanwhile. Add these again.');
  await transaction.query(
    `INSERT INTO vote (dataset_id, position, key, part, annotator, answer, draft, revision, handed_in_at)
     SELECT $3, place, key, part, annotator, answer, draft, revision, handed_in_at FROM vote JOIN (
       SELECT position, row_number() OVER (ORDER BY position) AS place FROM attachment WHERE dataset_id = $1 AND name = $2
     ) a USING (position) WHERE dataset_id = $1 ORDER BY seq`,
    [dataset.id, attachment, id],
  );
}

const SAME_ITEM = 'kept.dataset_id = $1 AND draft.dataset_id = $2 AND kept.position = draft.position';

/** Tags are in no hash, but other tags make another version. */
export async function tagsDiffer({ query }: Transaction, keptId: string, draftId: string): Promise<boolean> {
  const differing = `SELECT FROM item kept, item draft WHERE ${SAME_ITEM} AND kept.tags::jsonb <> draft.tags::jsonb LIMIT 1`;
  return (await query(differing, [keptId, draftId])).length > 0;
}

/** The version that is kept must be found by every student and transcript that either build knows of. */
async function addStudents({ query }: Transaction, keptId: string, draftId: string): Promise<void> {
  await query(
    `UPDATE item kept SET students = ARRAY(SELECT DISTINCT unnest(kept.students || draft.students) ORDER BY 1),
       transcript = coalesce(kept.transcript, draft.transcript)
     FROM item draft WHERE ${SAME_ITEM}
       AND (NOT kept.students @> draft.students OR (kept.transcript IS NULL AND draft.transcript IS NOT NULL))`,
    [keptId, draftId],
  );
}
