import { BatchRepository } from './batch.repository';
import { batched } from './batcher';
import { CallRepository } from './call.repository';
import { Database } from './database';
import { DatasetRepository } from './dataset.repository';
import { IdempotencyRepository } from './idempotency.repository';
import { JobRepository } from './job.repository';
import { LeaseRepository } from './lease.repository';
import { ProjectRepository } from './project.repository';
import { ReservationRepository } from './reservation.repository';
import { RunLifecycle } from './run-lifecycle';
import { Sealer } from './sealer';
import { TrialQueue } from './trial-queue';
import { TrialRepository } from './trial.repository';
import { UploadRepository } from './upload.repository';

let database, project, dataset_id, queue, leases;

beforeAll(async () => {
  database = await Database.open({});
  await database.prepare();
  project = await new ProjectRepository(database).ensure('test');
  dataset_id = await new DatasetRepository(database).begin({ project_id: project.id, name: 'items', benchmark: 'any' });
  [queue, leases] = [new TrialQueue(database), new LeaseRepository(database)];
});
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
const claim = async (only, limit = 100, held = {}, room = {}) =>
  (await queue.claim({ stage: 'judge', limit, held, room, only })).trials;

async function pass(seconds) {
  for (const table of ['trial', 'job', 'reservation', 'batch_request'])
    await database.query(
      `UPDATE ${table} SET renewed_at = renewed_at - make_interval(secs => $1), overdue_at = overdue_at - make_interval(secs => $1)`,
      [seconds],
    );
}

/** A lease's term and a little more, with the sweeps that matter. */
async function outlastLeases() {
  for (const seconds of [10.5, 5.5, 1.5]) {
    await pass(seconds);
    await leases.expire();
  }
}

/** The next query takes effect, and its caller hears that the connection broke. */
function loseNextReply() {
  const { query } = database;
  database.query = async (...asked) => {
    database.query = query;
    await query(...asked);
    throw new Error('Connection terminated unexpectedly');
  };
}

const ownerIn = (run) => ({ project_id: project.id, account_id: run, trial_id: `${run}-1`, cell: 0 });
const paid = (run, text) => ({
  owner: ownerIn(run),
  charge_usd: 2,
  call: { step: 'a', attempt: 0, role: 'judge', model: 'm', cost_usd: 2, text },
});
const countCalls = async (run) => (await database.query('SELECT FROM call WHERE trial_id = $1', [`${run}-1`])).length;

test('an attempt whose lease has ended can neither renew it nor move the trial', async () => {
  const run = await runWith(1);
  const [first] = await claim([run]);
  expect(await claim([run])).toEqual([]);
  await outlastLeases();
  const [second] = await claim([run]);
  expect(second).toMatchObject({ id: first.id, claims: 2 });
  expect(await leases.renew('trial', [first.lease, second.lease])).toEqual([second.lease]);
  await queue.move({ ...first, stage: 'failed' });
  await queue.move({ ...second, stage: 'scored', verdicts: 'second' });
  expect(await database.query('SELECT stage, verdicts FROM trial WHERE id = $1', [first.id])).toEqual([
    { stage: 'scored', verdicts: 'second' },
  ]);
});

test('after an outage of any length, a living worker has time to renew its lease', async () => {
  const run = await runWith(2);
  const [living, dead] = await claim([run]);
  await pass(3600);
  await leases.expire();
  await leases.expire();
  expect(await claim([run])).toEqual([]);
  await leases.renew('trial', [living.lease]);
  await pass(5.5);
  await leases.expire();
  expect(await claim([run])).toMatchObject([{ id: dead.id }]);
});

test('a reservation that nobody renews frees its money', async () => {
  const run = await runWith(1);
  await database.query('UPDATE run SET budget_usd = 3 WHERE id = $1', [run]);
  const reserve = (id) => new ReservationRepository(database).reserve({ id, owner: ownerIn(run), usd: 2 });
  expect([await reserve('lost'), await reserve('next')]).toEqual(['granted', 'wait']);
  await outlastLeases();
  expect(await reserve('next')).toBe('granted');
});

test('runs take turns, and a worker takes no more of one than its concurrency or its room', async () => {
  const [large, small] = [await runWith(50), await runWith(2)];
  expect((await claim([large, small], 2, { [large]: 5 })).map(({ run_id }) => run_id)).toEqual([small, small]);
  expect(await claim([large], 100, { [large]: 4 })).toHaveLength(6);
  expect(await claim([large], 100, {}, { [large]: 3 })).toHaveLength(3);
  expect(await claim([large])).toHaveLength(10);
});

test('the first stored answer wins, and a second is billed and kept but never read', async () => {
  const run = await runWith(1);
  const calls = new CallRepository(database);
  const record = (text) => calls.record(paid(run, text));
  expect([await record('early \u0000'), await record('late')].map(({ first }) => first)).toEqual([true, false]);
  expect((await claim([run]))[0].calls).toMatchObject([{ text: 'early \ufffd' }]);
  expect(await calls.sumSpending(run)).toMatchObject([{ calls: 2, cost_usd: 4 }]);
  expect(await countCalls(run)).toBe(2);
});

test('counts of zero take no room, and are read back as zero', async () => {
  const run = await runWith(1);
  const calls = new CallRepository(database);
  const usage = { input_uncached: 7, cache_read: 0, cache_write: 0, output: 0, reasoning: 3 };
  const { call, ...rest } = paid(run, '');
  await calls.record({ ...rest, call: { ...call, usage } });
  await calls.record({ ...rest, call: { ...call, step: 'b', usage: null } });
  expect((await claim([run]))[0].calls.map((read) => read.usage)).toEqual([usage, null]);
  expect(
    await database.query(`SELECT answer -> 'usage' AS usage FROM call WHERE trial_id = $1 AND step = 'a'`, [
      `${run}-1`,
    ]),
  ).toEqual([{ usage: { input_uncached: 7, reasoning: 3 } }]);
});

test('a write that is repeated because its reply was lost is billed and stored once', async () => {
  const run = await runWith(1);
  const calls = new CallRepository(database);
  loseNextReply();
  await calls.record(paid(run, 'once'));
  expect(await calls.sumSpending(run)).toMatchObject([{ calls: 1, cost_usd: 2 }]);
  expect(await countCalls(run)).toBe(1);
});

test("a batch's answer is billed once, however many workers read it", async () => {
  const run = await runWith(1);
  await new BatchRepository(database).add(ownerIn(run), 'a', 0, {});
  const [{ id }] = await database.query('SELECT id FROM batch_request WHERE run_id = $1', [run]);
  const [one, two] = [new CallRepository(database), new CallRepository(database)];
  for (const calls of [one, two]) await calls.record({ ...paid(run, 'batched'), requestId: id });
  expect(await one.sumSpending(run)).toMatchObject([{ calls: 1, cost_usd: 2 }]);
});

test('a batch whose sender fell silent is in doubt, and is not sent again until that is resolved', async () => {
  const [run, batches] = [await runWith(1), new BatchRepository(database)];
  await batches.add(ownerIn(run), 'a', 0, {});
  const take = (lease) => batches.claimUnsent(run, lease, { quietSeconds: -1, longestSeconds: 0 }, 10);
  const [{ id }] = await take('silent');
  expect(await batches.listInDoubt(run)).toEqual([]);
  await outlastLeases();
  expect(await batches.listInDoubt(run)).toMatchObject([{ key: 'silent', requestIds: [id] }]);
  expect([await take('early'), await batches.runsWithProvider([run])]).toEqual([[], [run]]);

  await batches.resolve(run, 'silent', null);
  expect(await take('heir')).toHaveLength(1);
  expect([await batches.resolve(run, 'heir', 'batch'), await batches.resolve(run, 'silent', 'copy')]).toEqual([
    true,
    false,
  ]);
  expect(await batches.claimSent(run, 'batch', 'lost')).toHaveLength(1);
  await outlastLeases();
  expect(await batches.claimSent(run, 'batch', 'next')).toMatchObject([{ id, sent: 1 }]);
});

test("an idempotency key whose request was never handled is free after a lease's term", async () => {
  const keys = new IdempotencyRepository(database);
  const begin = () => keys.begin(project.id, 'key', 'request');
  expect([await begin(), await begin()]).toMatchObject([undefined, { response: null }]);
  await database.query(`UPDATE idempotency SET created_at = now() - interval '16 seconds'`);
  expect(await begin()).toBeUndefined();
  await keys.abandon(project.id, 'key');
  expect(await begin()).toBeUndefined();
  await keys.finish(project.id, 'key', { id: 'made' });
  await keys.abandon(project.id, 'key');
  expect(await begin()).toMatchObject({ response: { id: 'made' } });
});

describe('a job', () => {
  let jobs, uploads, upload, id;
  const take = (more) => jobs.claim({ queue: 'ingestion', held: {}, crowded: false, only: [id], ...more });
  const start = (project_id, more) =>
    jobs.start({ project_id, kind: 'dataset', queue: 'ingestion', input: upload, hosts: [], ...more });
  const hasUpload = async () => (await database.query('SELECT FROM upload WHERE id = $1', [upload.id])).length > 0;

  beforeEach(async () => {
    [jobs, uploads] = [JobRepository, UploadRepository].map(
      (Repository) => new Repository(database, new Sealer('one')),
    );
    upload = await uploads.save(project.id, 'me', []);
    ({ id } = await start(project.id, { upload }));
  });

  test('cannot be failed, or lose its upload or draft, through an attempt that has been replaced', async () => {
    const datasets = new DatasetRepository(database);
    const begin = ({ lease }) =>
      datasets.begin({ project_id: project.id, name: 'n', benchmark: 'any', job_id: id, lease });
    const paused = await take();
    await outlastLeases();
    const heir = await take();
    const draft = await begin(heir);
    await expect(begin(paused)).rejects.toThrow('another worker');
    expect(await jobs.fail(paused, { message: 'Its draft has gone.', bad_input: true })).toBe(false);
    expect([await hasUpload(), (await datasets.byId(draft)).id]).toEqual([true, draft]);
    expect(await jobs.complete(heir, { result: {} })).toBe(true);
    expect(await hasUpload()).toBe(false);
  });

  test('keeps an old upload through a restart, unless only its command would go on with it', async () => {
    await database.query(`UPDATE upload SET created_at = now() - interval '2 hours' WHERE id = $1`, [upload.id]);
    await jobs.release(await take(), true);
    await uploads.expire(false);
    await pass(3700);
    await uploads.expire(true);
    expect(await hasUpload()).toBe(true);
    await uploads.expire(false);
    expect(await hasUpload()).toBe(false);
  });

  test('of another project goes first, and alone goes to a worker that is crowded', async () => {
    const other = await start((await new ProjectRepository(database).ensure('other')).id);
    const busy = { held: { [project.id]: 4 }, only: [id, other.id] };
    expect(await take(busy)).toMatchObject({ id: other.id });
    expect(await take({ ...busy, crowded: true })).toBeUndefined();
    expect(await take(busy)).toMatchObject({ id });
  });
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
