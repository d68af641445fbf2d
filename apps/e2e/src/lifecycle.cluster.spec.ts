import { Database } from '@tutorgauge/store';
import {
  actors,
  ACTORS_CONFIG,
  CAST,
  momentsFile,
  startProvider,
  startTutorgauge,
  until,
  Workplace,
} from '@tutorgauge/testing';
import { join } from 'node:path';
import pg from 'pg';

let provider, tg, database;

beforeAll(async () => {
  provider = await startProvider({ reply: actors, holdBatches: true });
  tg = await startTutorgauge({
    mode: 'cluster',
    processes: [['gateway'], ['ingestion'], ['replay', 'student', 'judge', 'metrics']],
    env: provider.env,
    config: ACTORS_CONFIG,
  });
  database = new pg.Pool({ connectionString: tg.postgres.url });
});
afterAll(async () => {
  await database?.end();
  await Promise.all([tg?.stop(), provider.close()]);
});

const rows = async (sql, ...parameters) => (await database.query(sql, parameters)).rows;
const history = async (id) =>
  (await rows('SELECT type FROM event WHERE subject_id = $1 ORDER BY seq', id)).map(({ type }) => type);
const stop = (service) => tg.processes.find(({ services }) => services.includes(service)).stop();

test('two requests at once, with their tutors in opposite order, leave one tutor in each cell', async () => {
  await tg.build('race', { moments: { 'moments.jsonl': momentsFile(2) } });
  // Holding the project's row makes both requests look for an earlier run before either has stored one.
  const holder = await database.connect();
  await holder.query('BEGIN; SELECT FROM project FOR NO KEY UPDATE');
  const requests = [];
  for (const tutors of [
    ['adaptive', 'pusher'],
    ['pusher', 'adaptive'],
  ]) {
    requests.push(tg.client.createRun({ body: { dataset: 'race', tutors, ...CAST } }));
    await until(async () => (await rows('SELECT FROM pg_locks WHERE NOT granted')).length === requests.length);
  }
  await holder.query('COMMIT');
  holder.release();

  const [first, second] = await Promise.all(requests);
  expect([first.start, second.start, second.id]).toEqual(['new', 'continued', first.id]);
  expect((await tg.ended(first.id)).cells.map(({ tutor }) => tutor)).toEqual(['adaptive', 'pusher']);
  const played = `SELECT DISTINCT cell, model FROM call JOIN trial ON id = trial_id WHERE run_id = $1 AND role = 'tutor'`;
  expect(await rows(`${played} ORDER BY cell`, first.id)).toEqual([
    { cell: 0, model: 'adaptive' },
    { cell: 1, model: 'pusher' },
  ]);
  expect(await history(first.id)).toEqual(['run.started', 'run.finished']);
});

test("retention recalls a run's batch from the provider before it deletes the run", async () => {
  const { client } = await tg.makeKey('brief', 'admin');
  await client.setProject({ name: 'brief', body: { retention_days: 1 } });
  const body = { dataset: 'sample', tutors: ['human'], judge: 'judge', sample: 2, scorer: 'blind', batch: true };
  const { id } = await client.createRun({ body });
  const batch = await until(() => provider.batches[0]);
  await stop('ingestion');
  for (const table of ['run', 'dataset']) {
    await rows(
      `UPDATE ${table} SET created_at = now() - interval '2 days' WHERE project_id = (SELECT id FROM project WHERE name = 'brief')`,
    );
  }
  await tg.serve(['ingestion']);

  expect(batch.state).toBe('cancelled');
  expect(await history(id)).toEqual(['run.started', 'run.cancelled', 'run.deleted']);
  expect((await client.listAudit({ name: 'brief' })).items.slice(0, 2)).toMatchObject([
    { actor: 'retention', action: 'dataset.delete', subject: 'sample@1' },
    { actor: 'retention', action: 'run.delete', subject: id },
  ]);
  expect((await client.getDataset({ name: 'sample' })).version).toBe(2);
});

test('with no ingestion service, a stored sample opens and the first use of another says what is missing', async () => {
  const stored = await tg.client.getDataset({ name: 'sample' });
  await Promise.all(['gateway', 'ingestion'].map(stop));
  await tg.serve(['gateway']);
  try {
    expect(await tg.client.getDataset({ name: 'sample' })).toEqual(stored);
    await expect(tg.client.getDataset({ name: 'sample-longterm' })).rejects.toMatchObject({
      problem: { status: 503, detail: expect.stringMatching(/first use.*ingestion service does not answer/) },
    });
  } finally {
    await tg.serve(['ingestion']);
  }
  expect(await tg.client.getDataset({ name: 'sample-longterm' })).toMatchObject({ version: 1 });
});

test('an embedded command shows nothing that expired since the last one', async () => {
  const place = await Workplace.create();
  try {
    await place.json('run --dataset sample --tutors human --sample 2');
    const stored = await Database.open({ folder: join(place.dir, '.tutorgauge', 'database') });
    await stored.query('UPDATE project SET retention_days = 1');
    const aged = await stored.query(`UPDATE run SET created_at = now() - interval '2 days' RETURNING id`);
    await stored.close();
    expect(aged).toHaveLength(1);
    expect(JSON.stringify(await place.json('runs list'))).not.toContain(aged[0].id);
  } finally {
    await place.remove();
  }
});
