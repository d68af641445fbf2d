import { IsNull, MoreThan, Not } from 'typeorm';
import type { Database } from './database';
import { AttachmentRow, ItemRow, TrialRow } from './entities';

export interface ReplayRow {
  position: number;
  item: number;
  replay: unknown;
}

// Labelling is blind, and a trial's position would give its tutor away, so teachers get replays in a fixed shuffle.
// Votes know their replay by its place, so an erased trial keeps its own.
export const SHUFFLED = `SELECT id, played, row_number() OVER (ORDER BY md5(id) COLLATE "C")::int AS position FROM (
  SELECT id, replay IS NOT NULL AS played FROM trial WHERE run_id = $1
  UNION ALL SELECT id || '-' || (erased ->> 'position'), false FROM run, json_array_elements(erased_trials) erased WHERE id = $1) t`;

/** Reads items, attachments and replays as things to label. */
export class LabellingTaskRepository {
  constructor(private readonly database: Database) {}

  countRows(dataset_id: string, name: string): Promise<number> {
    return this.database.table(AttachmentRow).countBy({ dataset_id, name });
  }

  /** The rows of an attachment, or else the items. */
  async rows(
    dataset_id: string,
    attachment: string | undefined,
    after: number,
    limit: number,
  ): Promise<{ position: number; row: unknown }[]> {
    const where = { dataset_id, position: MoreThan(after) };
    const page = { order: { position: 'ASC' }, take: limit } as const;
    const rows = await (attachment
      ? this.database.table(AttachmentRow).find({ where: { ...where, name: attachment }, ...page })
      : this.database.table(ItemRow).find({ where, ...page }));
    return rows.map(({ position, data }) => ({ position, row: JSON.parse(data) as unknown }));
  }

  countReplays(run_id: string): Promise<number> {
    return this.database.table(TrialRow).countBy({ run_id, replay: Not(IsNull()) });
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
