import type { Calibration, Erasure } from '@tutorgauge/domain';
import { IsNull, Not } from 'typeorm';
import { addBlock } from '../block.repository';
import type { Database, Transaction } from '../database';
import { DatasetRow, JobRow, ProjectRow, RunRow } from '../entities';
import type { HeldJob } from '../job.repository';
import { SHUFFLED } from '../labelling-task.repository';
import type { Sealer } from '../sealer';
import {
  clearUnfinishedWork,
  eraseCalibrationRows,
  eraseInResults,
  WAITING_UPLOADS,
  withdrawPatterns,
} from './erase-in-jobs';
import { countVotes, deleteVotes, eraseItems, eraseTrials, type ErasedPart, type ErasedReplay } from './erase-items';

export interface ErasureOrder {
  /** The ids of the datasets that the project had when it was searched. */
  searched: string[];
  parts: ErasedPart[];
  /** The keys of the rows that go, by calibration. */
  calibrationRows: Map<string, string[]>;
  /** The hashes of each id. */
  blocks: string[][];
  /** It is stored with the deletion, for the attempt that goes on after a crash. */
  report: Erasure;
}

const listRunIds = (replays: ErasedReplay[]): string[] => [...new Set(replays.map(({ run_id }) => run_id))];

/** Finds and deletes what hangs on an erased child's items. */
export class ErasureRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Every version, the newest first. */
  listDatasets(project_id: string, within: Transaction = this.database): Promise<DatasetRow[]> {
    return within.table(DatasetRow).find({ where: { project_id, version: Not(IsNull()) }, order: { seq: 'DESC' } });
  }

  async listCalibrations(project_id: string): Promise<Calibration[]> {
    const jobs = await this.database.table(JobRow).findBy({ project_id, kind: 'calibration', status: 'complete' });
    return jobs.map(({ id, result }) => ({ ...(result as Calibration), id }));
  }

  async countUploads(projectId: string): Promise<number> {
    return (await this.database.query(`SELECT FROM ${WAITING_UPLOADS}`, [projectId])).length;
  }

  async findDependents(part: ErasedPart): Promise<{ runs: number; replays: ErasedReplay[]; votes: number }> {
    const replays = await findReplays(this.database, part);
    return { runs: listRunIds(replays).length, replays, votes: await countVotes(this.database, part, replays) };
  }

  /** Does all of it or nothing. Gives false, and does nothing, if a dataset has been made since the search. */
  async erase({ id, project_id }: Pick<HeldJob, 'id' | 'project_id'>, order: ErasureOrder): Promise<boolean> {
    const { searched, parts, calibrationRows, blocks, report } = order;
    const work = async (transaction: Transaction): Promise<boolean> => {
      const { query, table } = transaction;
      // Until the commit, no job or run starts in the project, and no dataset is published.
      await table(ProjectRow).find({ where: { id: project_id }, lock: { mode: 'pessimistic_write' } });
      if ((await this.listDatasets(project_id, transaction)).some((dataset) => !searched.includes(dataset.id)))
        return false;
      for (const hashes of blocks) await addBlock(transaction, project_id, hashes);
      await clearUnfinishedWork(transaction, this.sealer, project_id);
      for (const part of parts) {
        // Items first: a run that is being planned then gets no further trial of them.
        await eraseItems(transaction, part);
        const replays = await findReplays(transaction, part);
        const items = part.items.map(({ position }) => position);
        await deleteVotes(transaction, part, replays);
        for (const runId of listRunIds(replays)) {
          await withdrawPatterns(transaction, runId, items);
          await eraseTrials(transaction, runId, items);
          await query('DELETE FROM idempotency WHERE project_id = $1 AND strpos(response::text, $2) > 0', [
            project_id,
            runId,
          ]);
        }
      }
      for (const [calibration, keys] of calibrationRows) await eraseCalibrationRows(transaction, calibration, keys);
      await eraseInResults(transaction, project_id, parts);
      await table(JobRow).update({ id }, { result: report });
      return true;
    };
    return this.database.retryTransient(() => this.database.transaction(work));
  }

  /** Deletes the votes that were on their way during the erasure, and frees the space of all that went. */
  async finish(found: { part: ErasedPart; replays: ErasedReplay[] }[]): Promise<void> {
    for (const { part, replays } of found) await deleteVotes(this.database, part, replays);
    await this.database.reclaim();
  }

  /** The ids of the finished runs whose summaries still count erased trials. */
  async listOutdatedRuns(project_id: string): Promise<string[]> {
    const where = { project_id, summary_outdated: true };
    const runs = await this.database.table(RunRow).find({ select: { id: true }, where, loadEagerRelations: false });
    return runs.map(({ id }) => id);
  }

  /** The ids of every project's erasures that have not ended. */
  async listRunning(): Promise<string[]> {
    return (await this.database.table(JobRow).findBy({ kind: 'erasure', status: 'running' })).map(({ id }) => id);
  }
}

/** One for each trial of the items. */
async function findReplays({ query }: Transaction, { dataset_id, items }: ErasedPart): Promise<ErasedReplay[]> {
  const replays: ErasedReplay[][] = [];
  for (const { id } of await query<{ id: string }>('SELECT id FROM run WHERE dataset_id = $1 ORDER BY id', [
    dataset_id,
  ])) {
    const sql = `SELECT run_id, s.position AS task FROM (${SHUFFLED}) s JOIN trial USING (id) WHERE item = ANY($2)`;
    replays.push(await query(sql, [id, items.map(({ position }) => position)]));
  }
  return replays.flat();
}
