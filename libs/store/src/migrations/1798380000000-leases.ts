import type { MigrationInterface, QueryRunner } from 'typeorm';

const HELD = ['trial', 'job', 'batch_request'];

/** Work was held by a process. Whatever one held is freed. */
export class Leases1798380000000 implements MigrationInterface {
  readonly name = 'Leases1798380000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('DELETE FROM reservation');
    for (const table of [...HELD, 'reservation']) {
      await runner.query(
        `ALTER TABLE ${table} DROP worker_id, ADD lease text, ADD renewed_at timestamptz, ADD overdue_at timestamptz`,
      );
      await runner.query(`CREATE INDEX ON ${table} (lease) WHERE lease IS NOT NULL`);
    }
    await runner.query('DROP TABLE worker');
    await runner.query('ALTER TABLE spending ADD last_write bigint NOT NULL DEFAULT 0');
    await runner.query('ALTER TABLE batch_request ADD sending text, ADD sending_at timestamptz');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE batch_request DROP sending, DROP sending_at');
    await runner.query('ALTER TABLE spending DROP last_write');
    await runner.query('CREATE TABLE worker (id text PRIMARY KEY, seen_at timestamptz NOT NULL DEFAULT now())');
    await runner.query('DELETE FROM reservation');
    for (const table of [...HELD, 'reservation'])
      await runner.query(`ALTER TABLE ${table} DROP lease, DROP renewed_at, DROP overdue_at`);
    for (const table of HELD)
      await runner.query(`ALTER TABLE ${table} ADD worker_id text REFERENCES worker ON DELETE SET NULL`);
    await runner.query('ALTER TABLE reservation ADD worker_id text NOT NULL REFERENCES worker ON DELETE CASCADE');
    await runner.query('CREATE INDEX ON trial (worker_id) WHERE worker_id IS NOT NULL');
  }
}
