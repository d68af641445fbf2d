import type { MigrationInterface, QueryRunner } from 'typeorm';

const statements = [
  `CREATE TABLE webhook (
    id text PRIMARY KEY,
    host text NOT NULL,
    events text[] NOT NULL,
    projects text[],
    seen_at timestamptz NOT NULL DEFAULT now())`,
  `CREATE TABLE delivery (
    seq integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    webhook_id text NOT NULL REFERENCES webhook ON DELETE CASCADE,
    event_seq integer NOT NULL REFERENCES event ON DELETE CASCADE,
    attempts integer NOT NULL DEFAULT 0,
    due_at timestamptz DEFAULT now(),
    delivered_at timestamptz,
    error text)`,
  'CREATE INDEX ON delivery (webhook_id, due_at)',
  'CREATE INDEX ON delivery (event_seq)',
];

export class Webhooks1798391000000 implements MigrationInterface {
  readonly name = 'Webhooks1798391000000';

  async up(runner: QueryRunner): Promise<void> {
    for (const statement of statements) await runner.query(statement);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE delivery, webhook');
  }
}
