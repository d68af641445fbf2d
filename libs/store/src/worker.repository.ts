import type { Database } from './database';

/** A worker is a process. Deleting its row frees whatever it held. */
export class WorkerRepository {
  constructor(private readonly database: Database) {}

  async beat(id: string): Promise<void> {
    await this.database.query('INSERT INTO worker (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET seen_at = now()', [
      id,
    ]);
  }

  async leave(id: string): Promise<void> {
    await this.database.query('DELETE FROM worker WHERE id = $1', [id]);
  }

  async removeAll(): Promise<void> {
    await this.database.query('DELETE FROM worker');
  }

  /** Nobody can beat while the server is down, so a server that has just started presumes no one dead. */
  async removeSilent(seconds: number): Promise<void> {
    await this.database.query(
      'DELETE FROM worker WHERE greatest(seen_at, pg_postmaster_start_time()) < now() - make_interval(secs => $1)',
      [seconds],
    );
  }
}
