import type { MigrationInterface, QueryRunner } from 'typeorm';

export class JobBudgets1798351000000 implements MigrationInterface {
  readonly name = 'JobBudgets1798351000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE job ADD budget_usd float8');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE job DROP budget_usd');
  }
}
