import { IsNull } from 'typeorm';
import type { Database } from './database';
import { IdempotencyRow } from './entities';
import { now, olderThan } from './time';

type EarlierRequest = Pick<IdempotencyRow, 'fingerprint' | 'response'>;

/** Remembers for a day what each `Idempotency-Key` created. */
export class IdempotencyRepository {
  constructor(private readonly database: Database) {}

  /** Takes the key, or returns the request that has it. A request that does not `keep` it loses it after a lease's term. */
  async begin(projectId: string, key: string, fingerprint: string): Promise<EarlierRequest | undefined> {
    const taken = await this.database.query(
      `INSERT INTO idempotency AS i (project_id, key, fingerprint) VALUES ($1, $2, $3)
       ON CONFLICT (project_id, key) DO UPDATE SET fingerprint = $3, created_at = now()
       WHERE i.response IS NULL AND i.created_at < now() - make_interval(secs => $4) RETURNING key`,
      [projectId, key, fingerprint, this.database.leaseSeconds],
    );
    if (taken.length > 0) return undefined;
    const earlier = await this.database.table(IdempotencyRow).findOneBy({ project_id: projectId, key });
    return earlier ?? this.begin(projectId, key, fingerprint);
  }

  /** Renews the hold on a key for as long as its request is being handled. */
  keep<T>(project_id: string, key: string, handling: Promise<T>): Promise<T> {
    const renew = (): Promise<unknown> =>
      this.database.table(IdempotencyRow).update({ project_id, key }, { created_at: now });
    const timer = setInterval(() => void renew().catch(() => undefined), (this.database.leaseSeconds * 1000) / 5);
    return handling.finally(() => clearInterval(timer));
  }

  async finish(project_id: string, key: string, response: unknown): Promise<void> {
    await this.database.table(IdempotencyRow).update({ project_id, key }, { response: response as object });
  }

  async abandon(project_id: string, key: string): Promise<void> {
    await this.database.table(IdempotencyRow).delete({ project_id, key, response: IsNull() });
  }

  async expire(): Promise<void> {
    await this.database.table(IdempotencyRow).delete({ created_at: olderThan('1 day') });
  }
}
