import type { Database } from './database';

const DRAWN = `sampled_trial s JOIN trial t ON t.id = s.trial_id AND t.stage = 'scored' AND s.run_id = $1`;

/** The random samples of runs. Only a sample's scored trials are read. */
export class SampleRepository {
  constructor(private readonly database: Database) {}

  /**
   * Draws until each of these cells has `size` scored trials in the sample, or no trial left. Failed trials that come up
   * on the way keep their place, so that the sample is still random once a resume has scored them.
   */
  draw(runId: string, cells: number[], size: number): Promise<void> {
    return this.database.transaction(async ({ query }) => {
      await query('SELECT FROM run WHERE id = $1 FOR NO KEY UPDATE', [runId]);
      await query(
        `WITH drawn AS (SELECT t.cell, count(*) AS scored FROM ${DRAWN} GROUP BY t.cell),
         pool AS MATERIALIZED (
           SELECT id, cell, (stage = 'scored')::int AS scored, gen_random_uuid() AS lot FROM trial t
           WHERE run_id = $1 AND cell = ANY($2) AND NOT EXISTS (SELECT FROM sampled_trial WHERE trial_id = t.id)),
         ranked AS (
           SELECT id, lot, coalesce(drawn.scored, 0) + sum(pool.scored) OVER (PARTITION BY cell ORDER BY lot) - pool.scored AS ahead
           FROM pool LEFT JOIN drawn USING (cell))
         INSERT INTO sampled_trial (run_id, position, trial_id)
         SELECT $1, (SELECT coalesce(max(position), 0) FROM sampled_trial WHERE run_id = $1) + row_number() OVER (ORDER BY lot), id
         FROM ranked WHERE ahead < $3`,
        [runId, cells, size],
      );
    });
  }

  /** For each cell that has a sample. */
  sizes(runId: string): Promise<{ cell: number; size: number }[]> {
    return this.database.query(`SELECT t.cell, count(*)::int AS size FROM ${DRAWN} GROUP BY t.cell ORDER BY t.cell`, [
      runId,
    ]);
  }

  /** A cell's sample, in the order of drawing. `trial` is the position in the run. */
  ofCell(runId: string, cell: number): Promise<{ position: number; trial: number; item: number }[]> {
    return this.database.query(
      `SELECT s.position, t.position AS trial, t.item FROM ${DRAWN} WHERE t.cell = $2 ORDER BY s.position`,
      [runId, cell],
    );
  }

  tasks(runId: string, after: number, limit: number): Promise<{ position: number; item: number; replay: unknown }[]> {
    return this.database.query(
      `SELECT s.position, t.item, t.replay FROM ${DRAWN} WHERE s.position > $2 ORDER BY s.position LIMIT $3`,
      [runId, after, limit],
    );
  }
}
