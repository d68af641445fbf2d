import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ItemTranscripts1798350000000 implements MigrationInterface {
  readonly name = 'ItemTranscripts1798350000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE item ADD transcript text, ADD sealed_id bytea');
    await runner.query('CREATE INDEX ON item (transcript)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE item DROP transcript, DROP sealed_id');
  }
}
