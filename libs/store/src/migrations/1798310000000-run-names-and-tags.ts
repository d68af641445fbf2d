import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RunNamesAndTags1798310000000 implements MigrationInterface {
  readonly name = 'RunNamesAndTags1798310000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE run ADD name text, ADD tags jsonb NOT NULL DEFAULT '{}'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE run DROP name, DROP tags');
  }
}
