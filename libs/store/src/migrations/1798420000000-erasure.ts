import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Erasure1798420000000 implements MigrationInterface {
  readonly name = 'Erasure1798420000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE block (
      seq integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
      hashes text[] NOT NULL)`);
    await runner.query(`ALTER TABLE dataset ADD erased_items json NOT NULL DEFAULT '[]'`);
    await runner.query(`ALTER TABLE run ADD erased_trials json NOT NULL DEFAULT '[]',
      ADD summary_outdated boolean NOT NULL DEFAULT false`);
    await runner.query(`ALTER TABLE batch_request ALTER trial_id DROP NOT NULL, ADD cell integer,
      ADD FOREIGN KEY (run_id) REFERENCES run ON DELETE CASCADE`);
    // An erasure reads every item, since older ones have their ids only in their data.
    await runner.query('DROP INDEX item_students_idx, item_transcript_idx');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE INDEX ON item USING gin (students)');
    await runner.query('CREATE INDEX ON item (transcript)');
    await runner.query('DELETE FROM batch_request WHERE trial_id IS NULL');
    await runner.query(`ALTER TABLE batch_request ALTER trial_id SET NOT NULL, DROP cell,
      DROP CONSTRAINT batch_request_run_id_fkey`);
    await runner.query('ALTER TABLE run DROP erased_trials, DROP summary_outdated');
    await runner.query('ALTER TABLE dataset DROP erased_items');
    await runner.query('DROP TABLE block');
  }
}
