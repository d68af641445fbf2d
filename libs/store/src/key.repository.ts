import { InputError, type KeyRequest, type Page, type PageQuery } from '@tutorgauge/domain';
import { IsNull, Raw, type FindOptionsWhere } from 'typeorm';
import type { Database } from './database';
import { KeyRow } from './entities';
import { newId } from './ids';
import { newestFirst } from './paging';
import { now } from './time';
import { hashToken, newToken } from './token';
import { mergeVoters, type MergedVotes } from './vote-merge';

/** A busy key would otherwise cost a write for each request. */
const NOTE_USE_EVERY_MS = 60_000;
const WITH_PROJECT = { project: true };

export class KeyRepository {
  constructor(private readonly database: Database) {}

  /** The key itself is returned this once, and is not stored. */
  async create(project_id: string, created_by: string, request: KeyRequest): Promise<{ row: KeyRow; key: string }> {
    const [id, key] = [newId(), `tg_${newToken()}`];
    const { role, name, expires_at } = request;
    await this.database
      .table(KeyRow)
      .insert({ id, project_id, role, name, created_by, expires_at, hash: hashToken(key) });
    return { row: (await this.find(id))!, key };
  }

  /** Finds a key that is neither revoked nor expired, by the key itself or its id, and notes that it was used. */
  async use(by: { key: string } | { id: string }): Promise<KeyRow | undefined> {
    const row = await this.findWhere({
      ...('key' in by ? { hash: hashToken(by.key) } : by),
      revoked_at: IsNull(),
      expires_at: Raw((column) => `coalesce(${column} > now(), true)`),
    });
    if (row && Date.now() - Number(row.last_used_at) > NOTE_USE_EVERY_MS)
      await this.database.table(KeyRow).update({ id: row.id }, { last_used_at: now });
    return row;
  }

  find(id: string): Promise<KeyRow | undefined> {
    return this.findWhere({ id });
  }

  /** Revoked keys count, so that revoking the last one does not open the server. */
  anyMade(): Promise<boolean> {
    return this.database.table(KeyRow).exists();
  }

  list(): Promise<KeyRow[]> {
    return this.database.table(KeyRow).find({ relations: WITH_PROJECT, order: { seq: 'ASC' } });
  }

  page(project_id: string, page: PageQuery): Promise<Page<KeyRow>> {
    return newestFirst(this.database.table(KeyRow), { project_id }, page, WITH_PROJECT);
  }

  async revoke(id: string): Promise<KeyRow | undefined> {
    await this.database.table(KeyRow).update({ id, revoked_at: IsNull() }, { revoked_at: now });
    return this.find(id);
  }

  /** Gives the key, and the votes of the voter `from`, to a person who votes as `to`. */
  link(id: string, person_id: string, voters: { from: string; to: string }): Promise<MergedVotes> {
    return this.database.transaction(async (transaction) => {
      const linked = await transaction.query(
        'UPDATE api_key SET person_id = $2 WHERE id = $1 AND coalesce(person_id, $2) = $2 RETURNING id',
        [id, person_id],
      );
      if (linked.length === 0)
        throw new InputError(
          'This key is linked to another person, and its votes are now theirs. That cannot be undone.',
        );
      return mergeVoters(transaction, voters.from, voters.to);
    });
  }

  private async findWhere(where: FindOptionsWhere<KeyRow>): Promise<KeyRow | undefined> {
    return (await this.database.table(KeyRow).find({ where, relations: WITH_PROJECT }))[0];
  }
}
