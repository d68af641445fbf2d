import type { MigrationInterface, QueryRunner } from 'typeorm';

export class KnownCostAndTrouble1798400000000 implements MigrationInterface {
  readonly name = 'KnownCostAndTrouble1798400000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE spending ADD known_usd float8 NOT NULL DEFAULT 0');
    await runner.query('UPDATE spending SET known_usd = cost_usd WHERE unpriced = 0');
    await runner.query('ALTER TABLE run ADD trouble text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE spending DROP known_usd');
    await runner.query('ALTER TABLE run DROP trouble');
  }
}
