import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Samples1798361000000 implements MigrationInterface {
  readonly name = 'Samples1798361000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE sampled_trial (
      run_id text NOT NULL,
      position integer NOT NULL,
      trial_id text NOT NULL UNIQUE REFERENCES trial ON DELETE CASCADE,
      PRIMARY KEY (run_id, position))`);
    await runner.query(`ALTER TABLE vote ADD sample_id text,
      ADD FOREIGN KEY (sample_id, position) REFERENCES sampled_trial ON DELETE CASCADE,
      ADD UNIQUE (sample_id, position, annotator, part),
      DROP CONSTRAINT vote_check,
      ADD CONSTRAINT vote_check CHECK (num_nonnulls(dataset_id, run_id, sample_id) = 1)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DELETE FROM vote WHERE sample_id IS NOT NULL');
    await runner.query('ALTER TABLE vote DROP sample_id');
    await runner.query('ALTER TABLE vote ADD CONSTRAINT vote_check CHECK ((dataset_id IS NULL) <> (run_id IS NULL))');
    await runner.query('DROP TABLE sampled_trial');
  }
}
