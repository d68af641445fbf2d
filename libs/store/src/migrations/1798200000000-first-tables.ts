import type { MigrationInterface, QueryRunner } from 'typeorm';

// JSON is kept as `json`, not `jsonb`: it is never searched, keeps its key order, and may hold an escaped NUL.
const tables = {
  project: `
    id text PRIMARY KEY,
    seq integer GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL UNIQUE,
    monthly_cap_usd float8,
    retention_days integer`,
  api_key: `
    id text PRIMARY KEY,
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    role text NOT NULL,
    name text,
    hash text NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz`,
  audit: `
    seq integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    at timestamptz NOT NULL DEFAULT now()`,
  idempotency: `
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    key text NOT NULL,
    fingerprint text NOT NULL,
    response json,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (project_id, key)`,
  worker: `
    id text PRIMARY KEY,
    seen_at timestamptz NOT NULL DEFAULT now()`,
  upload: `
    id text PRIMARY KEY,
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    actor text NOT NULL,
    listing bytea,
    created_at timestamptz NOT NULL DEFAULT now()`,
  upload_chunk: `
    upload_id text NOT NULL REFERENCES upload ON DELETE CASCADE,
    position integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (upload_id, position)`,
  job: `
    id text PRIMARY KEY,
    seq integer GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    kind text NOT NULL,
    queue text NOT NULL,
    identity text NOT NULL,
    upload_id text REFERENCES upload ON DELETE SET NULL,
    input bytea,
    hosts json NOT NULL,
    status text NOT NULL DEFAULT 'running',
    round integer NOT NULL DEFAULT 0,
    claims integer NOT NULL DEFAULT 0,
    worker_id text REFERENCES worker ON DELETE SET NULL,
    result json,
    subject text,
    failure bytea,
    created_at timestamptz NOT NULL DEFAULT now()`,
  dataset: `
    id text PRIMARY KEY,
    seq integer GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    name text NOT NULL,
    version integer,
    benchmark text NOT NULL,
    building_job_id text REFERENCES job ON DELETE CASCADE,
    items integer NOT NULL DEFAULT 0,
    counts json NOT NULL DEFAULT '{}',
    built json,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (project_id, name, version)`,
  item: `
    dataset_id text NOT NULL REFERENCES dataset ON DELETE CASCADE,
    position integer NOT NULL,
    key text NOT NULL,
    cluster text NOT NULL,
    label text NOT NULL,
    data text NOT NULL,
    PRIMARY KEY (dataset_id, position)`,
  attachment: `
    dataset_id text NOT NULL REFERENCES dataset ON DELETE CASCADE,
    name text NOT NULL,
    position integer NOT NULL,
    data text NOT NULL,
    PRIMARY KEY (dataset_id, name, position)`,
  run: `
    id text PRIMARY KEY,
    seq integer GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    dataset_id text NOT NULL REFERENCES dataset ON DELETE CASCADE,
    identity text NOT NULL,
    plan json NOT NULL,
    has_trials boolean NOT NULL DEFAULT false,
    concurrency integer NOT NULL,
    budget_usd float8,
    batch boolean NOT NULL DEFAULT false,
    status text NOT NULL DEFAULT 'running',
    reason text,
    summary json,
    created_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz`,
  trial: `
    id text PRIMARY KEY,
    run_id text NOT NULL REFERENCES run ON DELETE CASCADE,
    position integer NOT NULL,
    cell integer NOT NULL,
    item integer NOT NULL,
    repeat integer NOT NULL,
    stage text NOT NULL,
    round integer NOT NULL DEFAULT 0,
    claims integer NOT NULL DEFAULT 0,
    worker_id text REFERENCES worker ON DELETE SET NULL,
    replay json,
    verdict json,
    marks json,
    failure json,
    UNIQUE (run_id, position)`,
  call: `
    trial_id text REFERENCES trial ON DELETE CASCADE,
    job_id text REFERENCES job ON DELETE CASCADE,
    step text NOT NULL,
    attempt integer NOT NULL,
    role text NOT NULL,
    model text NOT NULL,
    answer json NOT NULL,
    cost_usd float8,
    CHECK ((trial_id IS NULL) <> (job_id IS NULL))`,
  // It holds no text and outlives its run or job, so that deleting a run does not lower a month's bill.
  // Each worker adds to rows of its own, so workers never wait for each other.
  spending: `
    account_id text NOT NULL,
    cell integer NOT NULL,
    role text NOT NULL,
    model text NOT NULL,
    month text NOT NULL,
    worker_id text NOT NULL,
    project_id text NOT NULL,
    calls integer NOT NULL,
    unpriced integer NOT NULL,
    input_uncached float8 NOT NULL,
    cache_read float8 NOT NULL,
    cache_write float8 NOT NULL,
    output float8 NOT NULL,
    reasoning float8 NOT NULL,
    cost_usd float8 NOT NULL,
    PRIMARY KEY (account_id, cell, role, model, month, worker_id)`,
  reservation: `
    id text PRIMARY KEY,
    project_id text NOT NULL REFERENCES project ON DELETE CASCADE,
    account_id text NOT NULL,
    worker_id text NOT NULL REFERENCES worker ON DELETE CASCADE,
    usd float8 NOT NULL`,
  batch_request: `
    id text PRIMARY KEY,
    trial_id text NOT NULL REFERENCES trial ON DELETE CASCADE,
    run_id text NOT NULL,
    project_id text NOT NULL,
    step text NOT NULL,
    attempt integer NOT NULL,
    prompt json NOT NULL,
    reserved_usd float8 NOT NULL,
    batch_id text,
    sent integer NOT NULL DEFAULT 0,
    worker_id text REFERENCES worker ON DELETE SET NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (trial_id, step, attempt)`,
};

const indexes = [
  'INDEX ON audit (project_id, seq)',
  `UNIQUE INDEX ON job (project_id, identity) WHERE status <> 'complete'`,
  `INDEX ON job (queue, seq) WHERE status = 'running'`,
  'INDEX ON job (project_id, kind, seq)',
  'INDEX ON run (project_id, identity)',
  'INDEX ON run (project_id, seq)',
  'INDEX ON run (dataset_id)',
  `INDEX ON run (seq) WHERE status = 'running'`,
  `INDEX ON trial (run_id, stage, position) WHERE stage <> 'scored'`,
  'INDEX ON trial (worker_id) WHERE worker_id IS NOT NULL',
  'UNIQUE INDEX ON call (trial_id, step, attempt) WHERE trial_id IS NOT NULL',
  'UNIQUE INDEX ON call (job_id, step, attempt) WHERE job_id IS NOT NULL',
  'INDEX ON spending (project_id, month)',
  'INDEX ON batch_request (run_id)',
];

export class FirstTables1798200000000 implements MigrationInterface {
  readonly name = 'FirstTables1798200000000';

  async up(runner: QueryRunner): Promise<void> {
    for (const [name, columns] of Object.entries(tables)) await runner.query(`CREATE TABLE ${name} (${columns})`);
    for (const index of indexes) await runner.query(`CREATE ${index}`);
    // Ciphertext does not compress, so trying would only cost time.
    await runner.query('ALTER TABLE upload_chunk ALTER data SET STORAGE EXTERNAL');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE ${Object.keys(tables).join(', ')}`);
  }
}
