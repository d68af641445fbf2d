import { batched } from './batcher';
import { CallRepository } from './call.repository';
import { Database } from './database';
import { DatasetRepository } from './dataset.repository';
import { ProjectRepository } from './project.repository';
import { RunLifecycle } from './run-lifecycle';
import { Sealer } from './sealer';
import { TrialQueue } from './trial-queue';
import { TrialRepository } from './trial.repository';
import { UploadRepository } from './upload.repository';
import { WorkerRepository } from './worker.repository';

let database, project, dataset_id, queue, workers;

beforeAll(async () => {
  database = await Database.open({});
  await database.prepare();
  project = await new ProjectRepository(database).ensure('test');
  dataset_id = await new DatasetRepository(database).begin({ project_id: project.id, name: 'items', benchmark: 'any' });
  [queue, workers] = [new TrialQueue(database), new WorkerRepository(database)];
});
beforeEach(() => Promise.all(['one', 'two'].map((id) => workers.beat(id))));
afterAll(() => database.close());

async function runWith(count) {
  const asked = {
    project_id: project.id,
    dataset_id,
    identity: 'any',
    plan: {},
    runOptions: { concurrency: 10 },
    reuse: 'none',
  };
  const { id } = await new RunLifecycle(database).start(asked, (stored) => stored);
  await new TrialRepository(database).plan(
    id,
    Array.from({ length: count }, () => ({ cell: 0, item: 1, repeat: 1, stage: 'judge' })),
  );
  return id;
}
const claim = async (workerId, only, limit = 100, held = {}) =>
  (await queue.claim({ stage: 'judge', workerId, limit, held, only })).trials;

test('a worker that has lost a trial can no longer move it', async () => {
  const run = await runWith(1);
  const [{ id }] = await claim('one', [run]);
  expect(await claim('two', [run])).toEqual([]);
  await workers.leave('one');
  expect(await claim('two', [run])).toMatchObject([{ id, claims: 2 }]);
  await queue.move({ id, workerId: 'two', stage: 'scored', verdicts: 'second' });
  await queue.move({ id, workerId: 'one', stage: 'failed' });
  expect(await database.query('SELECT stage, verdicts FROM trial WHERE id = $1', [id])).toEqual([
    { stage: 'scored', verdicts: 'second' },
  ]);
});

test('runs take turns, and a worker takes no more of one than its concurrency', async () => {
  const [large, small] = [await runWith(50), await runWith(2)];
  expect((await claim('one', [large, small], 2, { [large]: 5 })).map(({ run_id }) => run_id)).toEqual([small, small]);
  expect(await claim('one', [large], 100, { [large]: 4 })).toHaveLength(6);
  expect(await claim('two', [large])).toHaveLength(10);
});

test('the first stored answer wins, and a second is still billed', async () => {
  const run = await runWith(1);
  const calls = new CallRepository(database);
  const owner = { project_id: project.id, account_id: run, trial_id: `${run}-1`, cell: 0 };
  const record = (text) =>
    calls.record({
      owner,
      workerId: 'one',
      charge_usd: 2,
      call: { step: 'a', attempt: 0, role: 'judge', model: 'm', cost_usd: 2, text },
    });
  expect([await record('early \u0000'), await record('late')].map(({ first }) => first)).toEqual([true, false]);
  expect((await claim('one', [run]))[0].calls).toMatchObject([{ text: 'early \ufffd' }]);
  expect(await calls.sumSpending(run)).toMatchObject([{ calls: 2, cost_usd: 4 }]);
});

test('a transaction that rolls back takes nothing of a concurrent one with it', async () => {
  const insert = (name) =>
    database.transaction(async ({ query }) => {
      await query('INSERT INTO project (id, name) VALUES ($1, $1)', [name]);
      if (name === 'undone') throw new Error('undo');
    });
  await Promise.allSettled(['undone', 'kept'].map(insert));
  expect(await database.query(`SELECT name FROM project WHERE name IN ('undone', 'kept')`)).toEqual([{ name: 'kept' }]);
});

test('files come back from an upload as they went in, across chunks, and not under another secret', async () => {
  const contents = [0, 5, 2 ** 20 - 5, 2 ** 20 + 1, 3].map((size, at) => Buffer.alloc(size, `file ${at} `));
  const uploads = new UploadRepository(database, new Sealer('one'));
  const { id } = await uploads.save(
    project.id,
    'me',
    contents.map((content, at) => ({ role: 'answers', name: `${at}.csv`, content: [content] })),
  );
  const { answers } = (await uploads.open(project.id, id)).files;
  expect(answers).toHaveLength(contents.length);
  for (const [at, file] of answers.entries()) {
    const chunks = [];
    for await (const chunk of file.open()) chunks.push(chunk);
    expect([file.name, Buffer.concat(chunks).equals(contents[at])]).toEqual([`${at}.csv`, true]);
  }
  await expect(new UploadRepository(database, new Sealer('two')).open(project.id, id)).rejects.toThrow(
    /another TUTORGAUGE_SECRET/,
  );
});

test('one bad row does not fail the rest of its batch', async () => {
  const sizes = [];
  const double = batched(async (numbers) => {
    sizes.push(numbers.length);
    if (numbers.includes(3)) throw new Error('three');
    return numbers.map((number) => 2 * number);
  });
  const settled = await Promise.allSettled([1, 2, 3, 4].map(double));
  expect(settled.map(({ value, reason }) => value ?? reason.message)).toEqual([2, 4, 'three', 8]);
  expect(sizes[0]).toBe(4);
});
