import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Dismissals1798320000000 implements MigrationInterface {
  readonly name = 'Dismissals1798320000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE dismissal (
      seq integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      trial_id text NOT NULL REFERENCES trial ON DELETE CASCADE,
      run_id text NOT NULL,
      position integer NOT NULL,
      metric text NOT NULL,
      reason bytea NOT NULL,
      dismissed_by text NOT NULL,
      dismissed_at timestamptz NOT NULL DEFAULT now(),
      restored_by text,
      restored_at timestamptz)`);
    await runner.query('CREATE INDEX ON dismissal (trial_id)');
    await runner.query('CREATE INDEX ON dismissal (run_id, seq)');
    await runner.query('CREATE UNIQUE INDEX ON dismissal (trial_id, metric) WHERE restored_at IS NULL');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE dismissal');
  }
}
