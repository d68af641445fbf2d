import type { MigrationInterface, QueryRunner } from 'typeorm';

export class VoteRevisions1798401000000 implements MigrationInterface {
  readonly name = 'VoteRevisions1798401000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE vote ADD draft bytea, ADD revision integer NOT NULL DEFAULT 1');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE vote DROP draft, DROP revision');
  }
}
