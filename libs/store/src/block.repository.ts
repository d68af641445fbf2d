import type { Database, Transaction } from './database';
import { BlockRow } from './entities';

/** An id that is blocked already stays as it is. */
export async function addBlock({ query }: Transaction, projectId: string, hashes: string[]): Promise<void> {
  await query(
    `INSERT INTO block (project_id, hashes) SELECT $1, $2::text[]
     WHERE NOT EXISTS (SELECT FROM block WHERE project_id = $1 AND hashes && $2::text[])`,
    [projectId, hashes],
  );
}

/** The erased ids of a project. */
export class BlockRepository {
  constructor(private readonly database: Database) {}

  async hashes(project_id: string): Promise<string[]> {
    return (await this.database.table(BlockRow).findBy({ project_id })).flatMap(({ hashes }) => hashes);
  }

  count(project_id: string): Promise<number> {
    return this.database.table(BlockRow).countBy({ project_id });
  }

  /** Deletes the blocks that have any of these hashes, and counts them. */
  async lift(projectId: string, hashes: string[]): Promise<number> {
    const sql = 'DELETE FROM block WHERE project_id = $1 AND hashes && $2::text[] RETURNING seq';
    return (await this.database.query(sql, [projectId, hashes])).length;
  }
}
