import { IsNull, Not, type SelectQueryBuilder } from 'typeorm';
import type { Database, Transaction } from './database';
import { AuditRow, DatasetRow, JobRow, ProjectRow, RunRow } from './entities';

/** Finds what has outlived its project's retention period. `RunLifecycle` deletes the runs and datasets. */
export class RetentionRepository {
  constructor(private readonly database: Database) {}

  expiredRuns(): Promise<Pick<RunRow, 'id' | 'project_id' | 'dataset_id'>[]> {
    return expired(this.database, RunRow, ['dataset_id']).getMany();
  }

  expiredDatasets(): Promise<Pick<DatasetRow, 'id' | 'project_id' | 'name' | 'version'>[]> {
    return expired(this.database, DatasetRow, ['name', 'version'])
      .andWhere({ version: Not(IsNull()) })
      .getMany();
  }

  /** Notes each in the audit log. */
  async deleteExpiredJobs(): Promise<void> {
    const deleted = await this.database.transaction(async (transaction) => {
      const jobs = await expired(transaction, JobRow).setLock('pessimistic_write', undefined, ['kept']).getMany();
      for (const { id, project_id } of jobs) {
        await transaction.table(JobRow).delete({ id });
        await transaction.table(AuditRow).insert({ project_id, actor: 'retention', action: 'job.delete', subject: id });
      }
      return jobs.length;
    });
    if (deleted > 0) await this.database.reclaim();
  }
}

function expired<Row extends RunRow | DatasetRow | JobRow>(
  source: Transaction,
  entity: new () => Row,
  columns: (keyof Row & string)[] = [],
): SelectQueryBuilder<Row> {
  return source
    .table(entity)
    .createQueryBuilder('kept')
    .select(['id', 'project_id', ...columns].map((column) => `kept.${column}`))
    .innerJoin(ProjectRow, 'project', 'project.id = kept.project_id')
    .where('kept.created_at < now() - make_interval(days => project.retention_days)');
}
