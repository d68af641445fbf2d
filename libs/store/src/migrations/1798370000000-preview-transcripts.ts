import type { MigrationInterface, QueryRunner } from 'typeorm';

const statements = [
  // An earlier preview shows what earlier rules would do. Its upload stays, and is previewed again when it is opened.
  'DELETE FROM preview',
  'ALTER TABLE preview ADD job_id text NOT NULL',
  `CREATE TABLE preview_transcript (
    upload_id text NOT NULL REFERENCES upload ON DELETE CASCADE,
    job_id text NOT NULL,
    position integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (upload_id, job_id, position))`,
];

export class PreviewTranscripts1798370000000 implements MigrationInterface {
  readonly name = 'PreviewTranscripts1798370000000';

  async up(runner: QueryRunner): Promise<void> {
    for (const statement of statements) await runner.query(statement);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE preview_transcript');
    await runner.query('ALTER TABLE preview DROP job_id');
  }
}
