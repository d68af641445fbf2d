import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Events1798220000000 implements MigrationInterface {
  readonly name = 'Events1798220000000';

  async up(runner: QueryRunner): Promise<void> {
    // The subject is no foreign key, because an event outlives its run or dataset.
    await runner.query(`CREATE TABLE event (
      seq integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      id text NOT NULL UNIQUE,
      project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
      type text NOT NULL,
      subject_id text NOT NULL,
      data json NOT NULL,
      at timestamptz NOT NULL DEFAULT now())`);
    await runner.query('CREATE INDEX ON event (project_id, seq)');
    await runner.query('CREATE INDEX ON event (at)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE event');
  }
}
