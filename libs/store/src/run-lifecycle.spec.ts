import { BatchRepository } from './batch.repository';
import { Database } from './database';
import { DatasetRepository } from './dataset.repository';
import { EventRepository } from './event.repository';
import { newId } from './ids';
import { ProjectRepository } from './project.repository';
import { RunLifecycle } from './run-lifecycle';
import { RunRepository } from './run.repository';
import { TrialRepository } from './trial.repository';

let database, project_id, lifecycle, runs, datasets;

beforeAll(async () => {
  database = await Database.open({});
  await database.prepare();
  project_id = (await new ProjectRepository(database).ensure('test')).id;
  [lifecycle, runs, datasets] = [RunLifecycle, RunRepository, DatasetRepository].map((Part) => new Part(database));
});
afterAll(() => database.close());

const unchanged = (stored) => stored;
const events = (id) => new EventRepository(database).about(project_id, id);
const history = async (id) => (await events(id)).map(({ type }) => type);

async function request(more = {}) {
  const draft = await datasets.begin({ project_id, name: newId(), benchmark: 'any' });
  const { id } = await datasets.publish(draft, { any: 1 }, { content_hash: 'a' });
  return {
    project_id,
    dataset_id: id,
    identity: newId(),
    plan: { cells: ['a', 'b'] },
    runOptions: {},
    reuse: 'any',
    ...more,
  };
}

async function runWith(...stages) {
  const asked = await request({ plan: { cells: [{ tutor: { name: 'ours' }, mode: { name: 'plain' } }] } });
  const { id } = await lifecycle.start(asked, unchanged);
  await new TrialRepository(database).plan(
    id,
    stages.map((stage) => ({ cell: 0, item: 1, repeat: 1, stage })),
  );
  return { id, dataset_id: asked.dataset_id };
}

test('of two equal requests at once, one starts the run and the other is shown its stored plan', async () => {
  const asked = await request({ defaultConcurrency: 3 });
  const later = { ...asked, plan: { cells: ['b', 'a'] }, defaultConcurrency: 9 };
  const mark = (stored) => ({ ...stored, continued: true });
  const [first, second] = await Promise.all([asked, later].map((run) => lifecycle.start(run, mark)));
  expect([first.start, second]).toEqual(['new', { id: first.id, start: 'continued' }]);
  expect(await runs.find(first.id)).toMatchObject({ plan: { cells: ['a', 'b'], continued: true }, concurrency: 3 });
  expect(await history(first.id)).toEqual(['run.started']);
});

test('each change has one winner and one event, and the events outlive the run', async () => {
  const { id } = await runWith('scored', 'failed');
  const twice = (change) => Promise.all([change('first'), change('second')]);
  expect(await twice((reason) => lifecycle.pause(id, reason))).toEqual([true, false]);
  expect(await runs.find(id)).toMatchObject({ status: 'paused', reason: 'first' });
  const figure = { value: 1, low: null, high: null, n: 1 };
  const summary = { cells: [{ scored: 1, failed: 1, metrics: { safe: { ...figure, reason: 'Too few.' } } }] };
  expect(await twice(() => lifecycle.close(id, summary))).toEqual([true, false]);
  expect(await lifecycle.cancel(id)).toBe(false);
  await twice(() => lifecycle.resume(id, { budget_usd: 2 }, unchanged));
  expect(await runs.find(id)).toMatchObject({ status: 'running', budget_usd: 2, concurrency: 16, summary: null });
  expect(await twice(() => lifecycle.cancel(id))).toEqual([true, false]);
  expect((await twice(() => lifecycle.deleteRuns([id]))).map(({ deleted }) => deleted)).toEqual([[id], []]);

  const changes = ['started', 'paused', 'finished', 'resumed', 'cancelled', 'deleted'];
  expect(await history(id)).toEqual(changes.map((change) => `run.${change}`));
  expect((await events(id))[2].data).toEqual({
    status: 'incomplete',
    scored: 1,
    failed: 1,
    cells: [{ tutor: 'ours', mode: 'plain', scored: 1, failed: 1, metrics: { safe: figure } }],
  });
  await expect(lifecycle.resume(id, {}, unchanged)).rejects.toThrow(/has been deleted/);
});

test('a run does not close with a trial open, or on a summary that miscounts its failures', async () => {
  const summary = { cells: [{ scored: 1, failed: 1 }] };
  expect(await lifecycle.close((await runWith('scored', 'failed', 'judge')).id, summary)).toBe(false);
  expect(await lifecycle.close((await runWith('scored', 'scored')).id, summary)).toBe(false);
});

test('a change whose event cannot be stored does not happen', async () => {
  const { id } = await runWith('judge');
  await database.query(`ALTER TABLE event ADD CONSTRAINT refuse CHECK (subject_id <> '${id}') NOT VALID`);
  await expect(lifecycle.cancel(id)).rejects.toThrow(/refuse/);
  expect((await runs.find(id)).status).toBe('running');
});

test('neither a run nor its dataset is deleted while a provider has its batch', async () => {
  const { id, dataset_id } = await runWith('batched');
  const batches = new BatchRepository(database);
  await batches.add({ project_id, account_id: id, trial_id: `${id}-1` }, 'step', 0, {});
  await database.query(`UPDATE batch_request SET batch_id = 'batch-1' WHERE run_id = $1`, [id]);
  expect(await lifecycle.deleteRuns([id])).toEqual({ deleted: [], kept: [id] });
  expect(await lifecycle.deleteDatasets([dataset_id])).toBeNull();

  await database.query('DELETE FROM batch_request WHERE run_id = $1', [id]);
  expect(await lifecycle.deleteDatasets([dataset_id])).toEqual({ versions: 1, runs: 1 });
  expect(await history(id)).toEqual(['run.started', 'run.deleted']);
  expect(await history(dataset_id)).toEqual(['dataset.created', 'dataset.deleted']);
});

test('events expire after 30 days', async () => {
  const [old, recent] = [await runWith(), await runWith()];
  const age = 'UPDATE event SET at = now() - make_interval(days => $2) WHERE subject_id = $1';
  await database.query(age, [old.id, 31]);
  await database.query(age, [recent.id, 29]);
  await new EventRepository(database).expire();
  expect([await history(old.id), await history(recent.id)]).toEqual([[], ['run.started']]);
});
