import type { Database } from './database';

export interface EarlierRequest {
  fingerprint: string;
  /** Null while that request is still being handled. */
  response: unknown;
}

/** Remembers for a day what each `Idempotency-Key` created. */
export class IdempotencyRepository {
  constructor(private readonly database: Database) {}

  /** Takes the key, or returns the request that has it. One that died unanswered loses it after ten minutes. */
  async begin(projectId: string, key: string, fingerprint: string): Promise<EarlierRequest | undefined> {
    const taken = await this.database.query(
      `INSERT INTO idempotency AS i (project_id, key, fingerprint) VALUES ($1, $2, $3)
       ON CONFLICT (project_id, key) DO UPDATE SET fingerprint = $3, created_at = now()
       WHERE i.response IS NULL AND i.created_at < now() - interval '10 minutes' RETURNING key`,
      [projectId, key, fingerprint],
    );
    if (taken.length > 0) return undefined;
    const [earlier] = await this.database.query<EarlierRequest>(
      'SELECT fingerprint, response FROM idempotency WHERE project_id = $1 AND key = $2',
      [projectId, key],
    );
    return earlier ?? this.begin(projectId, key, fingerprint);
  }

  async finish(projectId: string, key: string, response: unknown): Promise<void> {
    await this.database.query('UPDATE idempotency SET response = $3::text::json WHERE project_id = $1 AND key = $2', [
      projectId,
      key,
      JSON.stringify(response),
    ]);
  }

  async abandon(projectId: string, key: string): Promise<void> {
    await this.database.query('DELETE FROM idempotency WHERE project_id = $1 AND key = $2', [projectId, key]);
  }

  async expire(): Promise<void> {
    await this.database.query(`DELETE FROM idempotency WHERE created_at < now() - interval '1 day'`);
  }
}
