import type { Database } from './database';

/** SQL for whether a held row's work is still wanted. */
const RUN_IS_RUNNING = `(SELECT status = 'running' FROM run WHERE id = run_id)`;
const WANTED = { trial: RUN_IS_RUNNING, batch_request: RUN_IS_RUNNING, job: 'true', reservation: 'true' };

export type LeasedTable = keyof typeof WANTED;
const TABLES = Object.keys(WANTED) as LeasedTable[];

/** As shares of a lease's term: when it is renewed, when it is overdue, and how long it then has left. */
const TERM = { renewal: 1 / 5, overdue: 2 / 3, grace: 1 / 3 };

/** SQL for the assignments that give a row to a lease. */
export const takenBy = (lease: string): string => `lease = ${lease}, renewed_at = now(), overdue_at = NULL`;

/** Rows that someone else is changing are left for next time, so that renewing and sweeping never wait or deadlock. */
const unlocked = (table: LeasedTable, condition: string): string =>
  `id = ANY(ARRAY(SELECT id FROM ${table} WHERE ${condition} FOR NO KEY UPDATE SKIP LOCKED))`;

const ago = (seconds: string): string => `now() - make_interval(secs => ${seconds})`;

/**
 * A claim gives a row a lease: an id that belongs to this one attempt. The attempt renews it while it works, and names
 * it in its writes, which do nothing once the row has another. A lease that nobody renews ends, whatever the reason:
 * its process died or is paused, or the reply to its claim was lost.
 */
export class LeaseRepository {
  constructor(private readonly database: Database) {}

  /** Renews those of these leases that are due. Gives those that still hold their rows, for work that is wanted. */
  async renew(table: LeasedTable, leases: string[]): Promise<string[]> {
    const rows = await this.database.query<{ lease: string }>(
      `WITH renewed AS (
         UPDATE ${table} SET renewed_at = now(), overdue_at = NULL
         WHERE ${unlocked(table, `lease = ANY($1) AND renewed_at < ${ago('$2')}`)})
       SELECT lease FROM ${table} WHERE lease = ANY($1) AND ${WANTED[table]}`,
      [leases, this.database.leaseSeconds * TERM.renewal],
    );
    return rows.map(({ lease }) => lease);
  }

  /**
   * Marks the leases that are overdue, and ends those that were marked a while ago. Nobody can renew while the database
   * is away or full, but nobody can mark either, so living workers keep their leases through an outage.
   */
  async expire(): Promise<void> {
    const isDue = `lease IS NOT NULL AND renewed_at < ${ago('$1')} AND coalesce(overdue_at < ${ago('$2')}, true)`;
    const updates = TABLES.map(
      (table) => `${table}s AS (
        UPDATE ${table} SET overdue_at = now(), lease = CASE WHEN overdue_at IS NULL THEN lease END
        WHERE ${unlocked(table, isDue)})`,
    );
    const { leaseSeconds } = this.database;
    await this.database.query(`WITH ${updates.join(', ')} DELETE FROM reservation WHERE lease IS NULL`, [
      leaseSeconds * TERM.overdue,
      leaseSeconds * TERM.grace,
    ]);
  }

  /** For when every earlier holder is known to be dead. */
  async endAll(): Promise<void> {
    for (const table of TABLES) await this.database.query(`UPDATE ${table} SET lease = NULL WHERE lease IS NOT NULL`);
  }
}
