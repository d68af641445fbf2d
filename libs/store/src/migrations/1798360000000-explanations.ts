import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Explanations1798360000000 implements MigrationInterface {
  readonly name = 'Explanations1798360000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE job ADD run_id text REFERENCES run ON DELETE CASCADE');
    await runner.query('CREATE INDEX ON job (run_id)');
    await runner.query(`CREATE TABLE pattern_assignment (
      job_id text NOT NULL REFERENCES job ON DELETE CASCADE,
      trial_id text NOT NULL REFERENCES trial ON DELETE CASCADE,
      position integer NOT NULL,
      pattern integer,
      quotation text,
      turn integer,
      PRIMARY KEY (job_id, trial_id))`);
    await runner.query('CREATE INDEX ON pattern_assignment (trial_id)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE pattern_assignment');
    await runner.query('ALTER TABLE job DROP run_id');
  }
}
