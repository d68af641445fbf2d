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
import { Disk } from './disk';
import * as entities from './entities';
import { PostgresNaming } from './entities/naming';
import { isDiskFull, isTransient } from './faults';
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

const DEFAULT_LEASE_SECONDS = 15;

export class Database {
  readonly spacing = new Spacing();
  readonly disk: Disk;
  private written = 0;
  /** How many writes have failed, and are being tried again. */
  private stalled = 0;

  private constructor(
    private readonly source: DataSource,
    readonly embedded: boolean,
    /** How long work stays with a worker that says nothing. A silent connection is given up in a third of that. */
    readonly leaseSeconds: number,
  ) {
    this.disk = new Disk(embedded ? undefined : this.query);
    source.subscribers.push({ afterQuery: ({ error }) => void (isDiskFull(error) && this.disk.noteFull()) });
  }

  /** False while what this process writes is not being stored. */
  get canStore(): boolean {
    return this.stalled === 0 && !this.disk.isFull;
  }

  static async open(location: DatabaseLocation, leaseSeconds = DEFAULT_LEASE_SECONDS): Promise<Database> {
    const source = new DataSource({
      type: 'postgres',
      entities: Object.values(entities),
      namingStrategy: new PostgresNaming(),
      migrations,
      installExtensions: false,
      ...('url' in location
        ? (await import('./postgres-driver')).postgresOptions(location.url, (leaseSeconds * 1000) / 3)
        : { driver: await (await import('./embedded/pglite-driver')).pgliteDriver(location.folder) }),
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
    return new Database(source, !('url' in location), leaseSeconds);
  }

  /** Returns the names of the migrations that it ran. */
  async migrate(): Promise<string[]> {
    const runner = this.source.createQueryRunner();
    try {
      await runner.startTransaction();
      for (const limit of ['statement_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout'])
        await runner.query(`SET LOCAL ${limit} = 0`);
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

  /** Repeats idempotent work for as long as the server is away or full, so that nothing that was paid for is lost. */
  async retryTransient<T>(work: () => Promise<T>): Promise<T> {
    let hasFailed = false;
    try {
      for (;;) {
        try {
          return await work();
        } catch (error) {
          if (!isTransient(error) || !this.source.isInitialized) throw error;
          if (!hasFailed) this.stalled++;
          hasFailed = true;
          await sleep(250 + Math.random() * 500);
        }
      }
    } finally {
      if (hasFailed) this.stalled--;
    }
  }

  /** Counts the bytes that a caller has written or made obsolete, roughly, so that PGlite is vacuumed in time. */
  async wrote(bytes: number): Promise<void> {
    this.written += bytes;
    if (!this.embedded || this.written < UPKEEP_EVERY_BYTES) return;
    this.written = 0;
    await this.query('VACUUM trial, spending, reservation');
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
