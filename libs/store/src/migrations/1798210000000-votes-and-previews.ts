import type { MigrationInterface, QueryRunner } from 'typeorm';

// An answer and a preview may hold a real name, so both are sealed.
const statements = [
  `CREATE TABLE vote (
    seq integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    dataset_id text REFERENCES dataset ON DELETE CASCADE,
    run_id text REFERENCES run ON DELETE CASCADE,
    position integer NOT NULL,
    key text NOT NULL,
    part text NOT NULL,
    annotator text NOT NULL,
    answer bytea NOT NULL,
    handed_in_at timestamptz,
    CHECK ((dataset_id IS NULL) <> (run_id IS NULL)),
    UNIQUE (dataset_id, position, annotator, part),
    UNIQUE (run_id, position, annotator, part))`,
  `CREATE TABLE preview (
    upload_id text PRIMARY KEY REFERENCES upload ON DELETE CASCADE,
    data bytea NOT NULL)`,
];

export class VotesAndPreviews1798210000000 implements MigrationInterface {
  readonly name = 'VotesAndPreviews1798210000000';

  async up(runner: QueryRunner): Promise<void> {
    for (const statement of statements) await runner.query(statement);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE vote, preview');
  }
}
