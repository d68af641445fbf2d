import type { Page, PageQuery, ProjectLimits } from '@tutorgauge/domain';
import type { Database } from './database';
import { AuditRow, ProjectRow } from './entities';
import { newId } from './ids';
import { newestFirst } from './paging';

export class ProjectRepository {
  constructor(private readonly database: Database) {}

  async ensure(name: string): Promise<ProjectRow> {
    const found = await this.find(name);
    if (found) return found;
    await this.database.query('INSERT INTO project (id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING', [newId(), name]);
    return this.database.table(ProjectRow).findOneByOrFail({ name });
  }

  find(name: string): Promise<ProjectRow | null> {
    return this.database.table(ProjectRow).findOneBy({ name });
  }

  get(id: string): Promise<ProjectRow> {
    return this.database.table(ProjectRow).findOneByOrFail({ id });
  }

  list(page: PageQuery): Promise<Page<ProjectRow>> {
    return newestFirst(this.database.table(ProjectRow), {}, page);
  }

  async setLimits(id: string, limits: Partial<ProjectLimits>): Promise<ProjectRow> {
    if (Object.keys(limits).length > 0) await this.database.table(ProjectRow).update({ id }, limits);
    return this.get(id);
  }

  async audit(project_id: string, actor: string, action: string, subject: string): Promise<void> {
    await this.database.table(AuditRow).insert({ project_id, actor, action, subject });
  }

  auditLog(project_id: string, page: PageQuery): Promise<Page<AuditRow>> {
    return newestFirst(this.database.table(AuditRow), { project_id }, page);
  }

  /** Deletes what has outlived its project's retention period, and notes it in the audit log. */
  async applyRetention(): Promise<number> {
    let deleted = 0;
    for (const [table, subject] of [
      ['run', 't.id'],
      ['dataset', `t.name || '@' || t.version`],
      ['job', 't.id'],
    ]) {
      const rows = await this.database.query(
        `WITH gone AS (
           DELETE FROM ${table} t USING project p
           WHERE p.id = t.project_id AND t.created_at < now() - make_interval(days => p.retention_days)
           RETURNING t.project_id, coalesce(${subject}, t.id) AS subject)
         INSERT INTO audit (project_id, actor, action, subject)
         SELECT project_id, 'retention', '${table}.delete', subject FROM gone RETURNING seq`,
      );
      deleted += rows.length;
    }
    if (deleted > 0) await this.database.reclaim();
    return deleted;
  }
}
