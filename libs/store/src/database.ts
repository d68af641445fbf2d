import { setTimeout as sleep } from 'node:timers/promises';
import { describeCauses, findConnectionRemedy, InputError, UnavailableError } from '@tutorgauge/domain';
import {
  DataSource,
  MigrationExecutor,
  type EntityManager,
  type EntityTarget,
  type ObjectLiteral,
  type Repository,
} from 'typeorm';
import * as entities from './entities';
import { PostgresNaming } from './entities/naming';
import { migrations } from './migrations';
import { Spacing } from './spacing';

/** PostgreSQL at `url`, or PGlite in `folder` (in memory without one). */
export type DatabaseLocation = { url: string } | { folder?: string };

export type Query = <Row = never>(sql: string, parameters?: unknown[]) => Promise<Row[]>;

export type Table = <Row extends ObjectLiteral>(entity: EntityTarget<Row>) => Repository<Row>;

export interface Transaction {
  query: Query;
  table: Table;
}

/** PGlite has no background processes, so it is checkpointed and vacuumed after this much writing. */
const UPKEEP_EVERY_BYTES = 24_000_000;

export class Database {
  readonly spacing = new Spacing();
  private written = 0;

  private constructor(
    private readonly source: DataSource,
    readonly embedded: boolean,
  ) {}

  static async open(location: DatabaseLocation): Promise<Database> {
    const source = new DataSource({
      type: 'postgres',
      entities: Object.values(entities),
      namingStrategy: new PostgresNaming(),
      migrations,
      installExtensions: false,
      ...('url' in location
        ? {
            url: location.url,
            driver: (await import('pg')).default,
            applicationName: 'tutorgauge',
            connectTimeoutMS: 10_000,
          }
        : { driver: await embeddedDriver(location.folder) }),
    });
    try {
      await source.initialize();
    } catch (cause) {
      const why = (cause as NodeJS.ErrnoException).message || (cause as NodeJS.ErrnoException).code;
      const trust =
        "Add sslrootcert=FILE to the query of DATABASE_URL, or set NODE_EXTRA_CA_CERTS=FILE, where FILE holds the authority's certificate as PEM";
      const remedy =
        findConnectionRemedy(describeCauses(cause), trust) ?? 'Check DATABASE_URL and that PostgreSQL is up.';
      throw new UnavailableError(`Cannot open the database: ${why}. ${remedy}`, { cause });
    }
    return new Database(source, !('url' in location));
  }

  /** Returns the names of the migrations that it ran. */
  async migrate(): Promise<string[]> {
    const runner = this.source.createQueryRunner();
    try {
      await runner.startTransaction();
      await runner.query(`SELECT pg_advisory_xact_lock(hashtext('tutorgauge migrations'))`);
      const executor = new MigrationExecutor(this.source, runner);
      const ran = await executor.executePendingMigrations();
      const known = new Set(migrations.map(({ name }) => name));
      if (this.embedded && (await executor.getExecutedMigrations()).some(({ name }) => !known.has(name)))
        throw new InputError('This data folder was written by a newer Tutorgauge. Upgrade, or use another --data-dir.');
      await runner.commitTransaction();
      return ran.map(({ name }) => name);
    } finally {
      if (runner.isTransactionActive) await runner.rollbackTransaction();
      await runner.release();
    }
  }

  /** An embedded database is migrated by whoever opens it. A server's is the operator's to migrate. */
  async prepare(): Promise<void> {
    if (this.embedded) return void (await this.migrate());
    if ((await new MigrationExecutor(this.source).getPendingMigrations()).length > 0)
      throw new InputError('The database is behind this version of Tutorgauge. Run `tutorgauge migrate` first.');
  }

  readonly table: Table = (entity) => this.source.getRepository(entity);

  readonly query: Query = async (sql, parameters) => {
    const runner = this.source.createQueryRunner();
    try {
      return (await runner.query(sql, parameters, true)).records as never[];
    } finally {
      await runner.release();
    }
  };

  /** Use only what `work` is given. PGlite has one connection, so any other query would wait for ever. */
  transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.source.transaction((manager: EntityManager) =>
      work({
        query: async (sql, parameters) => (await manager.queryRunner!.query(sql, parameters, true)).records as never[],
        table: (entity) => manager.getRepository(entity),
      }),
    );
  }

  /** Repeats idempotent work for as long as the server is away, so that an outage loses nothing that was paid for. */
  async retryTransient<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!isTransient(error) || !this.source.isInitialized) throw error;
        await sleep(250 + Math.random() * 500);
      }
    }
  }

  /** Counts the bytes that a caller has written or made obsolete, roughly, so that PGlite is vacuumed in time. */
  async wrote(bytes: number): Promise<void> {
    this.written += bytes;
    if (!this.embedded || this.written < UPKEEP_EVERY_BYTES) return;
    this.written = 0;
    await this.query('VACUUM trial, worker, spending, reservation');
    await this.query('CHECKPOINT');
  }

  /** Frees the space of deleted rows for reuse. A server's autovacuum does this by itself. */
  async reclaim(): Promise<void> {
    if (!this.embedded) return;
    await this.query('VACUUM');
    await this.query('CHECKPOINT');
  }

  close(): Promise<void> {
    return this.source.destroy();
  }
}

async function embeddedDriver(folder?: string): Promise<unknown> {
  const [{ openPglite }, { pgliteDriver }] = await Promise.all([
    import('./embedded/pglite'),
    import('./embedded/pglite-driver'),
  ]);
  return pgliteDriver(await openPglite(folder));
}

/** A lost connection, a server that is starting or stopping, or a deadlock. */
export function isTransient(error: unknown): boolean {
  const { code = '', message = '' } = error as { code?: string; message?: string };
  return (
    /^(08|57P0|53300|40P01|ECONN|EPIPE|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|EHOSTUNREACH)/.test(code) ||
    /Connection terminated|not queryable|timeout exceeded when trying to connect|runner already released/i.test(message)
  );
}
