import type { Database } from './database';
import { IdempotencyRow } from './entities';
import { olderThan } from './time';

type EarlierRequest = Pick<IdempotencyRow, 'fingerprint' | 'response'>;

/** Remembers for a day what each `Idempotency-Key` created. */
export class IdempotencyRepository {
  constructor(private readonly database: Database) {}

  /** Takes the key, or returns the request that has it. A request with no response after ten minutes loses it. */
  async begin(projectId: string, key: string, fingerprint: string): Promise<EarlierRequest | undefined> {
    const taken = await this.database.query(
      `INSERT INTO idempotency AS i (project_id, key, fingerprint) VALUES ($1, $2, $3)
       ON CONFLICT (project_id, key) DO UPDATE SET fingerprint = $3, created_at = now()
       WHERE i.response IS NULL AND i.created_at < now() - interval '10 minutes' RETURNING key`,
      [projectId, key, fingerprint],
    );
    if (taken.length > 0) return undefined;
    const earlier = await this.database.table(IdempotencyRow).findOneBy({ project_id: projectId, key });
    return earlier ?? this.begin(projectId, key, fingerprint);
  }

  async finish(project_id: string, key: string, response: unknown): Promise<void> {
    await this.database.table(IdempotencyRow).update({ project_id, key }, { response: response as object });
  }

  async abandon(project_id: string, key: string): Promise<void> {
    await this.database.table(IdempotencyRow).delete({ project_id, key });
  }

  async expire(): Promise<void> {
    await this.database.table(IdempotencyRow).delete({ created_at: olderThan('1 day') });
  }
}
