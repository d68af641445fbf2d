import type { MonthTotal, Page, PageQuery, ProjectLimits } from '@tutorgauge/domain';
import { Any } from 'typeorm';
import type { Database } from './database';
import { AuditRow, ProjectRow } from './entities';
import { newId } from './ids';
import { newestFirst } from './paging';

export class ProjectRepository {
  constructor(private readonly database: Database) {}

  async ensure(name: string): Promise<ProjectRow> {
    const found = await this.find(name);
    if (found) return found;
    await this.database
      .table(ProjectRow)
      .createQueryBuilder()
      .insert()
      .values({ id: newId(), name })
      .orIgnore()
      .execute();
    return this.database.table(ProjectRow).findOneByOrFail({ name });
  }

  find(name: string): Promise<ProjectRow | null> {
    return this.database.table(ProjectRow).findOneBy({ name });
  }

  get(id: string): Promise<ProjectRow> {
    return this.database.table(ProjectRow).findOneByOrFail({ id });
  }

  /** Every project, or those with these names. */
  list(page: PageQuery, names?: string[]): Promise<Page<ProjectRow>> {
    return newestFirst(this.database.table(ProjectRow), names ? { name: Any(names) } : {}, page);
  }

  monthTotals(id: string): Promise<MonthTotal[]> {
    return this.database.query(
      `SELECT month, sum(calls)::float8 AS calls, sum(unpriced)::float8 AS unpriced_calls, sum(cost_usd) AS counted_usd
       FROM spending WHERE project_id = $1 GROUP BY month ORDER BY month DESC`,
      [id],
    );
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
}
