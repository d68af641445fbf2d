import { createHash, randomBytes } from 'node:crypto';
import type { Role } from '@tutorgauge/domain';
import { IsNull } from 'typeorm';
import type { Database } from './database';
import { KeyRow } from './entities';
import { newId } from './ids';
import { now } from './time';

// A key is 256 random bits, so a slow hash would add nothing.
const hashKey = (key: string): string => createHash('sha256').update(key).digest('hex');

export class KeyRepository {
  constructor(private readonly database: Database) {}

  /** The key itself is returned this once, and is not stored. */
  async create(project_id: string, role: Role, name: string | null): Promise<{ id: string; key: string }> {
    const id = newId();
    const key = `tg_${randomBytes(32).toString('base64url')}`;
    await this.database.table(KeyRow).insert({ id, project_id, role, name, hash: hashKey(key) });
    return { id, key };
  }

  async findValid(key: string): Promise<KeyRow | undefined> {
    const where = { hash: hashKey(key), revoked_at: IsNull() };
    return (await this.database.table(KeyRow).find({ where, relations: { project: true } }))[0];
  }

  /** Revoked keys count, so that revoking the last one does not open the server. */
  anyMade(): Promise<boolean> {
    return this.database.table(KeyRow).exists();
  }

  list(): Promise<KeyRow[]> {
    return this.database.table(KeyRow).find({ relations: { project: true }, order: { created_at: 'ASC' } });
  }

  /** Returns the key's project, if there is such a key. */
  async revoke(id: string): Promise<string | undefined> {
    const keys = this.database.table(KeyRow);
    await keys.update({ id, revoked_at: IsNull() }, { revoked_at: now });
    return (await keys.findOneBy({ id }))?.project_id;
  }
}
