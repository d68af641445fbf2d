import type { MigrationInterface, QueryRunner } from 'typeorm';

export class BatchBackoff1798430000000 implements MigrationInterface {
  readonly name = 'BatchBackoff1798430000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE run ADD COLUMN batch_backoff json');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE run DROP COLUMN batch_backoff');
  }
}
