import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';

type Connected = (error: Error | undefined, connection: Connection, release: () => void) => void;

class Connection extends EventEmitter {
  constructor(private readonly database: PGlite) {
    super();
  }

  async query(sql: string, parameters?: unknown[]): Promise<{ rows: unknown[]; rowCount?: number }> {
    const { rows, affectedRows } = await this.database.query(sql, parameters);
    return { rows, rowCount: affectedRows };
  }
}

/**
 * Stands in for the `pg` module in TypeORM's Postgres driver. PGlite has one connection, so the pool leases it to one
 * user at a time; sharing it would mix transactions.
 */
export function pgliteDriver(database: PGlite): { Pool: new () => EventEmitter } {
  const connection = new Connection(database);
  let free: Promise<unknown> = Promise.resolve();

  class Pool extends EventEmitter {
    connect(connected: Connected): void {
      free = free
        // PGlite answers without leaving the microtask queue, so a loop of queries would starve sockets and timers.
        .then(() => nextTurn())
        .then(() => new Promise<void>((release) => connected(undefined, connection, () => release())));
    }

    end(ended: (error?: unknown) => void): void {
      free.then(() => database.close()).then(() => ended(), ended);
    }
  }
  return { Pool };
}
