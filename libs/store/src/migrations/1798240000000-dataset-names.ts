import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Every trace of a version that was given before this table was kept. */
const VERSIONS_GIVEN = `
  SELECT project_id, name, version FROM dataset WHERE version IS NOT NULL
  -- A job's result names the version that it built.
  UNION ALL SELECT project_id, result ->> 'name', (result ->> 'version')::int FROM job
    WHERE kind IN ('dataset', 'freeze') AND status = 'complete'
  -- The audit log names a version that was deleted, exported or frozen as NAME@VERSION.
  UNION ALL SELECT project_id, split_part(subject, '@', 1), substring(subject FROM '@v?([0-9]{1,9})$')::int FROM audit
    WHERE action ~ '^(dataset|labels)[.]' AND subject ~ '@v?[0-9]{1,9}$'
  -- A name that was deleted whole had one version at least, and at most one for each build that was asked for.
  UNION ALL SELECT project_id, split_part(subject, '@', 1),
      greatest(1, count(*) FILTER (WHERE action IN ('dataset.create', 'labels.freeze')))::int FROM audit
    WHERE action ~ '^(dataset|labels)[.]' GROUP BY 1, 2 HAVING bool_or(action = 'dataset.delete' AND subject NOT LIKE '%@%')`;

export class DatasetNames1798240000000 implements MigrationInterface {
  readonly name = 'DatasetNames1798240000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE dataset_name (
      project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
      name text NOT NULL,
      last_version integer NOT NULL,
      PRIMARY KEY (project_id, name))`);
    await runner.query(
      `INSERT INTO dataset_name SELECT project_id, name, max(version) FROM (${VERSIONS_GIVEN}) given GROUP BY 1, 2`,
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE dataset_name');
  }
}
