import type { Database } from './database';

export interface ReplayRow {
  position: number;
  item: number;
  replay: unknown;
}

// Trials are planned cell by cell within an item, so their own order would tell which replays are one tutor's.
const SHUFFLED = `SELECT id, replay IS NOT NULL AS played, row_number() OVER (ORDER BY md5(id) COLLATE "C")::int AS position
  FROM trial WHERE run_id = $1`;

/** Reads items, attachments and replays as things to label. */
export class TaskRepository {
  constructor(private readonly database: Database) {}

  async countRows(datasetId: string, attachment: string): Promise<number> {
    const [row] = await this.database.query<{ count: number | null }>(
      'SELECT max(position) AS count FROM attachment WHERE dataset_id = $1 AND name = $2',
      [datasetId, attachment],
    );
    return row?.count ?? 0;
  }

  /** The rows of an attachment, or else the items. */
  async rows(
    datasetId: string,
    attachment: string | undefined,
    after: number,
    limit: number,
  ): Promise<{ position: number; row: unknown }[]> {
    const rows = await this.database.query<{ position: number; data: string }>(
      `SELECT position, data FROM ${attachment ? 'attachment WHERE name = $4 AND' : 'item WHERE'}
       dataset_id = $1 AND position > $2 ORDER BY position LIMIT $3`,
      [datasetId, after, limit, ...(attachment ? [attachment] : [])],
    );
    return rows.map(({ position, data }) => ({ position, row: JSON.parse(data) as unknown }));
  }

  async countReplays(runId: string): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(
      'SELECT count(*)::int FROM trial WHERE run_id = $1 AND replay IS NOT NULL',
      [runId],
    );
    return row!.count;
  }

  /** Replays by their place in a fixed shuffle of the run's trials, among `only` if that is given. */
  replays(runId: string, after: number, limit: number, only: number[] | null = null): Promise<ReplayRow[]> {
    return this.database.query(
      `SELECT s.position, t.item, t.replay FROM (
         SELECT * FROM (${SHUFFLED}) s WHERE played AND position > $2 AND ($4::int[] IS NULL OR position = ANY($4))
         ORDER BY position LIMIT $3) s
       JOIN trial t USING (id) ORDER BY s.position`,
      [runId, after, limit, only],
    );
  }
}
