import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DataKey1798410000000 implements MigrationInterface {
  readonly name = 'DataKey1798410000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE TABLE data_key (id integer PRIMARY KEY CHECK (id = 1), wrapped bytea NOT NULL)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE data_key');
  }
}
