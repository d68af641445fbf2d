import type { Database } from './database';
import { WorkerRow } from './entities';
import { now } from './time';

/** A worker is a process. Deleting its row frees whatever it held. */
export class WorkerRepository {
  constructor(private readonly database: Database) {}

  async beat(id: string): Promise<void> {
    await this.database.table(WorkerRow).upsert({ id, seen_at: now }, ['id']);
  }

  async leave(id: string): Promise<void> {
    await this.database.table(WorkerRow).delete({ id });
  }

  async removeAll(): Promise<void> {
    await this.database.table(WorkerRow).deleteAll();
  }

  /** No heartbeat can be stored while PostgreSQL is down, so silence counts only from its start. */
  async removeSilent(seconds: number): Promise<void> {
    await this.database.query(
      'DELETE FROM worker WHERE greatest(seen_at, pg_postmaster_start_time()) < now() - make_interval(secs => $1)',
      [seconds],
    );
  }
}
