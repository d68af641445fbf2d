import { MAX_RUNS_LISTED, type Deletion } from '@tutorgauge/domain';
import { Any, Not, Raw, type FindOptionsWhere } from 'typeorm';
import type { Database } from './database';
import { DatasetRow, DismissalRow, RunRow, TrialRow, VoteRow } from './entities';

/** Finds what a deletion would take with it. `RunLifecycle` does the deleting. */
export class DeletionRepository {
  constructor(private readonly database: Database) {}

  async ofDatasets(ids: string[]): Promise<Deletion> {
    const { table } = this.database;
    const [select, order] = [{ version: true, items: true }, { version: 'ASC' } as const];
    const versions = await table(DatasetRow).find({ select, where: { id: Any(ids) }, order });
    const runs = await table(RunRow).find({
      select: { id: true },
      where: { dataset_id: Any(ids) },
      loadEagerRelations: false,
    });
    const ofRuns = await this.ofRuns(runs.map(({ id }) => id));
    const votes = ofRuns.votes + (await table(VoteRow).countBy({ dataset_id: Any(ids) }));
    return { ...ofRuns, versions, votes, copies: [] };
  }

  async ofRun({ id, dataset_id }: RunRow): Promise<Deletion> {
    const plan = Raw((column) => `${column} ->> 'run_id' = :judged`, { judged: id });
    const copies = await this.listRuns({ id: Not(id), dataset_id, plan });
    return { ...(await this.ofRuns([id])), versions: [], copies };
  }

  private async ofRuns(ids: string[]): Promise<Omit<Deletion, 'versions' | 'copies'>> {
    const [{ table }, run_id] = [this.database, Any(ids)];
    return {
      run_count: ids.length,
      runs: await this.listRuns({ id: Any(ids) }),
      trials: await table(TrialRow).countBy({ run_id }),
      votes: await table(VoteRow).countBy([{ run_id }, { sample_id: run_id }]),
      dismissals: await table(DismissalRow).countBy({ run_id }),
    };
  }

  private async listRuns(where: FindOptionsWhere<RunRow>): Promise<Deletion['runs']> {
    const rows = await this.database
      .table(RunRow)
      .find({ where, order: { seq: 'DESC' }, take: MAX_RUNS_LISTED, loadEagerRelations: false });
    return rows.map(({ id, name, status, plan, created_at }) => ({
      ...{ id, name, status },
      tutors: [...new Set(plan.cells.map(({ tutor }) => tutor.name))],
      created_at: created_at.toISOString(),
    }));
  }
}
