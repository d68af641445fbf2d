import type { OwnVote, Vote } from '@tutorgauge/domain';
import { Any } from 'typeorm';
import type { Database } from './database';
import { VoteRow } from './entities';
import type { Sealer } from './sealer';

/** What votes belong to, and are deleted with. */
export interface VoteOwner {
  type: 'dataset' | 'run' | 'sample';
  id: string;
}

export type StoredVote = Vote & OwnVote & { position: number };
type VoteKey = Pick<StoredVote, 'position' | 'annotator' | 'part'>;

const COLUMNS = { dataset: 'dataset_id', run: 'run_id', sample: 'sample_id' };

/** Teachers' votes and drafts. Their answers are sealed. */
export class VoteRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Handing in again keeps a vote's place in the order. */
  async save(
    { type, id }: VoteOwner,
    { position, key, part, annotator, answer, handed_in }: StoredVote,
  ): Promise<void> {
    await this.database.query(
      `INSERT INTO vote AS v (${COLUMNS[type]}, position, key, part, annotator, answer, handed_in_at)
       VALUES ($1, $2, $3, $4, $5, $6, CASE WHEN $7 THEN now() END)
       ON CONFLICT (${COLUMNS[type]}, position, annotator, part) DO UPDATE SET
         answer = excluded.answer, handed_in_at = CASE WHEN $7 THEN coalesce(v.handed_in_at, now()) END`,
      [id, position, key, part, annotator, this.sealer.sealJson(answer), handed_in],
    );
  }

  async delete({ type, id }: VoteOwner, { position, annotator, part }: VoteKey): Promise<void> {
    await this.database.table(VoteRow).delete({ [COLUMNS[type]]: id, position, annotator, part });
  }

  /** The votes and drafts on these tasks, or on all, in the order of handing in. */
  async list({ type, id }: VoteOwner, positions: number[] | null = null): Promise<StoredVote[]> {
    const rows = await this.database.table(VoteRow).find({
      where: { [COLUMNS[type]]: id, ...(positions && { position: Any(positions) }) },
      order: { handed_in_at: 'ASC', seq: 'ASC' },
    });
    return rows.map(({ position, key, part, annotator, answer, handed_in_at }) => ({
      ...{ position, key, part, annotator },
      answer: this.sealer.openJson(answer),
      handed_in: handed_in_at !== null,
    }));
  }

  async handedIn(owner: VoteOwner): Promise<StoredVote[]> {
    return (await this.list(owner)).filter(({ handed_in }) => handed_in);
  }
}
