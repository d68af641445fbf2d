import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';
import { abandonPglite, hasRoom, openPglite } from './pglite';
import { Statements } from './statements';

type Connected = (error: Error | undefined, connection: Connection, release: () => void) => void;

/**
 * With no room for its log, PostgreSQL panics, and a server would start again. PGlite would spin for ever on its next
 * query. So it is left alone, and every query gets the same error, until it can be opened anew and recover from its log.
 */
class Connection extends EventEmitter {
  private panic?: Error;
  private statements: Statements;

  constructor(
    private database: PGlite,
    private readonly folder?: string,
  ) {
    super();
    this.statements = new Statements(database);
  }

  async query(sql: string, parameters?: unknown[]): Promise<{ rows: unknown[]; rowCount?: number }> {
    if (this.panic) throw this.panic;
    try {
      const { rows, affectedRows } = await this.statements.query(sql, parameters);
      return { rows, rowCount: affectedRows };
    } catch (error) {
      if ((error as { severity?: string }).severity === 'PANIC') {
        this.panic = error as Error;
        abandonPglite(this.database);
      }
      throw error;
    }
  }

  /** Only between users, so that no transaction goes on in another session. */
  async recover(): Promise<void> {
    if (!this.panic || !hasRoom(this.folder)) return;
    this.database = await openPglite(this.folder);
    this.statements = new Statements(this.database);
    this.panic = undefined;
  }

  /** Closing writes a checkpoint. Without one, the next start recovers from the log. */
  async close(): Promise<void> {
    if (this.panic) return;
    if (hasRoom(this.folder)) await this.database.close();
    else abandonPglite(this.database);
  }
}

/**
 * Stands in for the `pg` module in TypeORM's Postgres driver. PGlite has one connection, so the pool lends it to one
 * user at a time; sharing it would mix transactions.
 */
export async function pgliteDriver(folder?: string): Promise<{ Pool: new () => EventEmitter }> {
  const connection = new Connection(await openPglite(folder), folder);
  let free: Promise<unknown> = Promise.resolve();

  class Pool extends EventEmitter {
    connect(connected: Connected): void {
      free = free
        // PGlite answers without leaving the microtask queue, so a loop of queries would starve sockets and timers.
        .then(() => nextTurn())
        .then(() => connection.recover())
        .then(
          () => new Promise<void>((release) => connected(undefined, connection, () => release())),
          (error: Error) => connected(error, connection, () => undefined),
        );
    }

    end(ended: (error?: unknown) => void): void {
      free.then(() => connection.close()).then(() => ended(), ended);
    }
  }
  return { Pool };
}
