import type { Socket } from 'node:net';
import pg from 'pg';

/** No statement but a migration's may take longer, or wait longer for a lock. */
const LONGEST = { statement: '10min', lock: '30s' };

const AT_WORK = `SELECT FROM pg_stat_activity WHERE pid = $1 AND state = 'active' AND wait_event_type IS DISTINCT FROM 'Client'`;

/**
 * TypeORM's options for a PostgreSQL server, with which nothing waits for ever.
 *
 * A plain timeout cannot be both short enough for a connection that has gone silent and long enough for deleting a large
 * run. So when a query has heard nothing for `silenceMs`, a new connection asks the server whether it is still at work
 * on it. If not, the connection is closed, and the query fails as on any lost connection.
 */
export function postgresOptions(url: string, silenceMs: number): object {
  async function isAtWork(pid: number | undefined): Promise<boolean> {
    const deadlines = { connectionTimeoutMillis: silenceMs, query_timeout: silenceMs };
    const asker = new pg.Client({ connectionString: url, ...deadlines }).on('error', () => undefined);
    try {
      await asker.connect();
      return (await asker.query(AT_WORK, [pid])).rowCount === 1;
    } catch {
      return false;
    } finally {
      void asker.end();
    }
  }

  async function onConnect(client: pg.Client): Promise<void> {
    const socket = client.connection.stream as Socket;
    const send = client.query.bind(client);
    const server: { pid?: number } = {};
    const query = async (sql: string, parameters?: unknown[]): Promise<pg.QueryResult> => {
      let isAnswered = false;
      const watch = setTimeout(() => {
        const heard = socket.bytesRead;
        void isAtWork(server.pid).then((atWork) => {
          if (isAnswered) return;
          if (atWork || socket.bytesRead > heard) watch.refresh();
          else socket.destroy(new Error('Connection terminated, since the server had gone silent'));
        });
      }, silenceMs);
      try {
        return await send(sql, parameters);
      } finally {
        isAnswered = true;
        clearTimeout(watch);
      }
    };
    client.query = query as pg.Client['query'];
    // The last two free the locks of a process that is paused or cut off in the middle of a transaction.
    const { rows } = await query(
      `SELECT pg_backend_pid() AS pid,
         set_config('statement_timeout', $1, false), set_config('lock_timeout', $2, false),
         set_config('idle_in_transaction_session_timeout', $3, false), set_config('tcp_user_timeout', $3, false)`,
      [LONGEST.statement, LONGEST.lock, String(Math.ceil(2 * silenceMs))],
    );
    Object.assign(server, rows[0]);
  }

  // One connection stays open, which shows the server that this process runs.
  const pool = { onConnect, min: 1, keepAlive: true, keepAliveInitialDelayMillis: 30_000 };
  return { url, driver: pg, applicationName: 'tutorgauge', connectTimeoutMS: 10_000, extra: pool };
}
