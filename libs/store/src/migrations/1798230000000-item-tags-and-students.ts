import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ItemTagsAndStudents1798230000000 implements MigrationInterface {
  readonly name = 'ItemTagsAndStudents1798230000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `ALTER TABLE item ADD tags json NOT NULL DEFAULT '{}', ADD students text[] NOT NULL DEFAULT '{}'`,
    );
    await runner.query('CREATE INDEX ON item USING gin (students)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE item DROP tags, DROP students');
  }
}
