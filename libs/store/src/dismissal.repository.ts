import { NotFoundError, type Dismissal, type Page, type PageQuery } from '@tutorgauge/domain';
import { Any, IsNull } from 'typeorm';
import type { Database } from './database';
import { DismissalRow } from './entities';
import { newestFirst } from './paging';
import type { Sealer } from './sealer';

type MissKey = Pick<DismissalRow, 'run_id' | 'position' | 'metric'>;

/** The misses that members have dismissed. A dismissal stands until it is restored, and is deleted with its trial. */
export class DismissalRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Gives the dismissal that stands, which is the earlier one if there was one. */
  async dismiss({ run_id, position, metric }: MissKey, reason: string, actor: string): Promise<Dismissal> {
    const [row] = await this.database.query<DismissalRow>(
      `INSERT INTO dismissal AS d (trial_id, run_id, position, metric, reason, dismissed_by)
       SELECT id, run_id, position, $3, $4, $5 FROM trial WHERE run_id = $1 AND position = $2
       ON CONFLICT (trial_id, metric) WHERE restored_at IS NULL DO UPDATE SET reason = d.reason RETURNING *`,
      [run_id, position, metric, this.sealer.sealJson(reason), actor],
    );
    if (!row) throw new NotFoundError(`Run ${run_id} has no trial ${position}.`);
    return this.open(row);
  }

  async restore({ run_id, position, metric }: MissKey, actor: string): Promise<Dismissal> {
    const [row] = await this.database.query<DismissalRow>(
      `UPDATE dismissal SET restored_by = $4, restored_at = now()
       WHERE run_id = $1 AND position = $2 AND metric = $3 AND restored_at IS NULL RETURNING *`,
      [run_id, position, metric, actor],
    );
    if (!row) throw new NotFoundError(`Trial ${position} of run ${run_id} has no dismissed miss of ${metric}.`);
    return this.open(row);
  }

  async list(run_id: string, query: PageQuery): Promise<Page<Dismissal>> {
    const page = await newestFirst(this.database.table(DismissalRow), { run_id }, query);
    return { ...page, items: page.items.map((row) => this.open(row)) };
  }

  /** The dismissals of a metric that stand on these trials, by position. */
  async standing(run_id: string, metric: string, positions: number[]): Promise<Map<number, Dismissal>> {
    const where = { run_id, metric, position: Any(positions), restored_at: IsNull() };
    const rows = await this.database.table(DismissalRow).findBy(where);
    return new Map(rows.map((row) => [row.position, this.open(row)]));
  }

  async dismissedPositions(run_id: string, metric: string): Promise<Set<number>> {
    const where = { run_id, metric, restored_at: IsNull() };
    const rows = await this.database.table(DismissalRow).find({ select: { position: true }, where });
    return new Set(rows.map(({ position }) => position));
  }

  /**
   * Gives a rejudged run the dismissals of these metrics that the first run had when it began. A later one could be of a
   * verdict that was not taken over. Doing it again changes nothing, even after a restoring.
   */
  async inherit(runId: string, fromId: string, metrics: string[]): Promise<void> {
    await this.database.query(
      `INSERT INTO dismissal (trial_id, run_id, position, metric, reason, dismissed_by, dismissed_at)
       SELECT t.id, t.run_id, t.position, d.metric, d.reason, d.dismissed_by, d.dismissed_at
       FROM dismissal d JOIN trial t ON t.run_id = $1 AND t.position = d.position JOIN run ON run.id = $1
       WHERE d.run_id = $2 AND d.metric = ANY($3) AND d.restored_at IS NULL AND d.dismissed_at <= run.created_at
         AND NOT EXISTS (SELECT FROM dismissal own WHERE own.trial_id = t.id AND own.metric = d.metric)
       ON CONFLICT DO NOTHING`,
      [runId, fromId, metrics],
    );
  }

  private open(row: DismissalRow): Dismissal {
    const { run_id, position, metric, dismissed_by, restored_by } = row;
    return {
      ...{ subject: `${run_id}/${position}/${metric}`, position, metric, dismissed_by, restored_by },
      reason: this.sealer.openJson(row.reason),
      dismissed_at: row.dismissed_at.toISOString(),
      restored_at: row.restored_at?.toISOString() ?? null,
    };
  }
}
