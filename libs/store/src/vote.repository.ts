import type { OwnVote, Vote } from '@tutorgauge/domain';
import { Any } from 'typeorm';
import type { Database, Transaction } from './database';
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

  /**
   * Saves the vote that `decide` makes of a task's present ones, while nobody else can save on that task. Handing in
   * again keeps a vote's place in the order.
   */
  save(owner: VoteOwner, position: number, decide: (stored: StoredVote[]) => StoredVote): Promise<StoredVote> {
    return this.database.transaction(async (transaction) => {
      const vote = decide(await this.lockTask(owner, position, transaction));
      const { key, part, annotator, handed_in, revision } = vote;
      const [answer, draft] = [vote.answer, vote.draft].map((each) => (each ? this.sealer.sealJson(each) : null));
      await transaction.query(
        `INSERT INTO vote AS v (${COLUMNS[owner.type]}, position, key, part, annotator, answer, handed_in_at, draft, revision)
         VALUES ($1, $2, $3, $4, $5, $6, CASE WHEN $7 THEN now() END, $8, $9)
         ON CONFLICT (${COLUMNS[owner.type]}, position, annotator, part) DO UPDATE SET
           answer = excluded.answer, draft = excluded.draft, revision = excluded.revision,
           handed_in_at = coalesce(v.handed_in_at, excluded.handed_in_at)`,
        [owner.id, position, key, part, annotator, answer, handed_in, draft, revision],
      );
      return vote;
    });
  }

  /** Deletes a vote, unless `check` throws when it is given the task's present ones. */
  delete(owner: VoteOwner, key: VoteKey, check: (stored: StoredVote[]) => void): Promise<void> {
    return this.database.transaction(async (transaction) => {
      check(await this.lockTask(owner, key.position, transaction));
      await transaction.table(VoteRow).delete({ [COLUMNS[owner.type]]: owner.id, ...key });
    });
  }

  private async lockTask(owner: VoteOwner, position: number, transaction: Transaction): Promise<StoredVote[]> {
    await transaction.query('SELECT pg_advisory_xact_lock(hashtext($1), $2::int)', [owner.id, position]);
    return this.list(owner, [position], transaction);
  }

  /** The votes and drafts on these tasks, or on all, in the order of handing in. */
  async list(
    { type, id }: VoteOwner,
    positions: number[] | null = null,
    within: Pick<Transaction, 'table'> = this.database,
  ): Promise<StoredVote[]> {
    const rows = await within.table(VoteRow).find({
      where: { [COLUMNS[type]]: id, ...(positions && { position: Any(positions) }) },
      order: { handed_in_at: 'ASC', seq: 'ASC' },
    });
    return rows.map(({ position, key, part, annotator, answer, draft, revision, handed_in_at }) => ({
      ...{ position, key, part, annotator, revision },
      ...(draft && { draft: this.sealer.openJson(draft) }),
      answer: this.sealer.openJson(answer),
      handed_in: handed_in_at !== null,
    }));
  }

  async handedIn(owner: VoteOwner): Promise<StoredVote[]> {
    return (await this.list(owner)).filter(({ handed_in }) => handed_in);
  }
}
