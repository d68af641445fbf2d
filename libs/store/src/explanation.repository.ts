import type { Page, PageQuery, PatternAssignment } from '@tutorgauge/domain';
import type { Database } from './database';
import { CallRow, JobRow, PatternAssignmentRow } from './entities';
import { newestFirst } from './paging';
import { storableJson } from './storable';

const COMPLETE = { kind: 'explanation', status: 'complete' } as const;

/** An explanation is its job's result, and a row for each trial that the judge read. */
export class ExplanationRepository {
  constructor(private readonly database: Database) {}

  /** A trial that has been deleted meanwhile is left out, and the first assignment of a trial stands. */
  async assign(jobId: string, assignments: PatternAssignment[]): Promise<void> {
    await this.database.query(
      `INSERT INTO pattern_assignment (job_id, trial_id, position, pattern, quotation, turn)
       SELECT j.id, t.id, a.position, a.pattern, a.quotation, a.turn
       FROM json_to_recordset($2::text::json) AS a(position int, pattern int, quotation text, turn int)
       JOIN job j ON j.id = $1 JOIN trial t ON t.run_id = j.run_id AND t.position = a.position
       ON CONFLICT DO NOTHING`,
      [jobId, storableJson(assignments)],
    );
  }

  /** A judge's answer quotes several trials at once, so it must not outlast any of them. */
  async deleteAnswers(job_id: string, step: string): Promise<void> {
    await this.database.table(CallRow).delete({ job_id, step });
  }

  assignments(job_id: string): Promise<PatternAssignment[]> {
    return this.database.table(PatternAssignmentRow).find({ where: { job_id }, order: { position: 'ASC' } });
  }

  list(run_id: string, page: PageQuery): Promise<Page<JobRow>> {
    return newestFirst(this.database.table(JobRow), { ...COMPLETE, run_id }, page);
  }

  findBySubject(run_id: string, subject: string): Promise<JobRow | null> {
    return this.database.table(JobRow).findOne({ where: { ...COMPLETE, run_id, subject }, order: { seq: 'DESC' } });
  }
}
