import { randomBytes } from 'node:crypto';
import { InputError } from '@tutorgauge/domain';
import type { Database } from './database';
import { DataKeyRow, DatasetRow } from './entities';
import { SEALED_COLUMNS } from './sealed-columns';
import { Sealer } from './sealer';

const ROW = { id: 1 };

export interface Loss {
  what: string;
  count: number;
}

/**
 * The data key seals values and keys hashes. It is stored encrypted with the operator's secret, so a wrong secret is
 * noticed, and a new secret changes one row.
 */
export class DataKeyRepository {
  constructor(private readonly database: Database) {}

  async unlock(secret: string): Promise<Sealer> {
    return new Sealer(await this.readKey(secret));
  }

  /** Says whether anything changed: a second try after an interruption finds the work done. */
  async rotate(secret: string, newSecret: string): Promise<boolean> {
    const row = await this.database.table(DataKeyRow).findOneBy(ROW);
    if (row && tryOpen(newSecret, row.wrapped)) return false;
    const wrapped = new Sealer(newSecret).seal(Buffer.from(await this.readKey(secret)));
    await this.database.table(DataKeyRow).update(ROW, { wrapped });
    return true;
  }

  /** What `reset` would delete. */
  async countLosses(secret: string): Promise<Loss[]> {
    const row = await this.database.table(DataKeyRow).findOneBy(ROW);
    if (row ? tryOpen(secret, row.wrapped) : await this.fitsSealedValues(secret))
      throw new InputError('This secret is the right one, so there is nothing to reset.');
    const losses: Loss[] = [];
    for (const { table, column, holds } of SEALED_COLUMNS) {
      const [found] = await this.database.query<Loss>(`SELECT count(${column})::int FROM ${table}`);
      if (found!.count > 0) losses.push({ what: holds, count: found!.count });
    }
    return losses;
  }

  /** Deletes what only the lost secret opens, and takes this one. */
  async reset(secret: string): Promise<void> {
    // Every service keeps a connection open. This command, which asks one thing at a time, has only this one.
    const others = await this.database.query(
      `SELECT FROM pg_stat_activity WHERE application_name = 'tutorgauge' AND datname = current_database() AND pid <> pg_backend_pid()`,
    );
    if (others.length > 0)
      throw new InputError('Some services still run with the old secret. Stop them, and try again.');
    await this.database.transaction(async ({ query, table: repository }) => {
      for (const { table, column, keepsRow } of SEALED_COLUMNS) {
        const clear = keepsRow ? `UPDATE ${table} SET ${column} = NULL` : `DELETE FROM ${table}`;
        await query(`${clear} WHERE ${column} IS NOT NULL`);
      }
      await repository(DataKeyRow).delete(ROW);
    });
    await this.readKey(secret);
  }

  private async readKey(secret: string): Promise<string> {
    const { wrapped } = (await this.database.table(DataKeyRow).findOneBy(ROW)) ?? (await this.createKey(secret));
    const key = tryOpen(secret, wrapped);
    if (!key) throw this.wrongSecret();
    return key.toString();
  }

  private async createKey(secret: string): Promise<DataKeyRow> {
    const fits = await this.fitsSealedValues(secret);
    if (fits === false) throw this.wrongSecret();
    // Version 0.1.0 used the secret itself as the data key, and its values and hashes must stay.
    const isInUse = fits ?? (await this.database.table(DatasetRow).exists());
    const wrapped = new Sealer(secret).seal(Buffer.from(isInUse ? secret : randomBytes(32).toString('hex')));
    const keys = this.database.table(DataKeyRow);
    // Of processes that start together, the first one's key is kept.
    await keys
      .createQueryBuilder()
      .insert()
      .values({ ...ROW, wrapped })
      .orIgnore()
      .execute();
    return keys.findOneByOrFail(ROW);
  }

  /** Whether the secret, as the data key, opens a stored value. Undefined if there is none to try. */
  private async fitsSealedValues(secret: string): Promise<boolean | undefined> {
    const samples: Uint8Array[] = [];
    for (const { table, column } of SEALED_COLUMNS) {
      const sql = `SELECT ${column} AS value FROM ${table} WHERE ${column} IS NOT NULL LIMIT 20`;
      samples.push(...(await this.database.query<{ value: Uint8Array }>(sql)).map(({ value }) => value));
    }
    return samples.length > 0 ? samples.some((value) => tryOpen(secret, value)) : undefined;
  }

  private wrongSecret(): InputError {
    const [cause, remedy] = this.database.embedded
      ? ['The file `secret` in the data folder', 'Restore that file from a backup']
      : ['TUTORGAUGE_SECRET', 'Give every service the same one as before; `tutorgauge secret rotate` changes it'];
    return new InputError(
      `${cause} is not the secret of this database. ${remedy}. If it is lost, \`tutorgauge secret reset\` says what goes with it.`,
    );
  }
}

function tryOpen(secret: string, sealed: Uint8Array): Buffer | null {
  try {
    return new Sealer(secret).open(sealed);
  } catch {
    return null;
  }
}
