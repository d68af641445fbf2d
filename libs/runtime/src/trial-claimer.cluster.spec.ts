import { openBus } from '@tutorgauge/bus';
import { Scope, Worker } from '@tutorgauge/service';
import {
  Database,
  DatasetRepository,
  ProjectRepository,
  RunLifecycle,
  TrialQueue,
  TrialRepository,
  WorkerRepository,
} from '@tutorgauge/store';
import { startPostgres } from '@tutorgauge/testing';
import { TrialClaimer } from './trial-claimer';

let postgres, database, project_id, dataset_id, lifecycle, workers;

beforeAll(async () => {
  postgres = await startPostgres();
  database = await Database.open({ url: postgres.url });
  await database.migrate();
  project_id = (await new ProjectRepository(database).ensure('test')).id;
  dataset_id = await new DatasetRepository(database).begin({ project_id, name: 'items', benchmark: 'any' });
  [lifecycle, workers] = [new RunLifecycle(database), new WorkerRepository(database)];
});
afterEach(() => database.query('DELETE FROM run'));
afterAll(async () => {
  await database?.close();
  await postgres?.stop();
});

async function runWith(trials, concurrency = 100) {
  const run = { project_id, dataset_id, identity: 'any', plan: {}, runOptions: { concurrency }, reuse: 'none' };
  const { id } = await lifecycle.start(run, (stored) => stored);
  await new TrialRepository(database).plan(id, Array(trials).fill({ cell: 0, item: 1, repeat: 1, stage: 'judge' }));
  return id;
}

/** A judge process, as far as claiming goes. */
async function judge(scope = new Scope(true)) {
  const [worker, queue, bus] = [new Worker(console, 512), new TrialQueue(database), await openBus()];
  await workers.beat(worker.id);
  const claimer = new TrialClaimer('judge', queue, bus, worker, scope);
  const take = async (tickets) =>
    (await Promise.all(Array.from({ length: tickets }, () => claimer.claim()))).flatMap((claim) => claim?.trial ?? []);
  const move = ({ id }, stage) => queue.move({ id, workerId: worker.id, stage });
  return { worker, queue, bus, claimer, take, move };
}
const countIn = (trials, run) => trials.filter(({ run_id }) => run_id === run).length;

test('a run that starts later catches up with a large one, and then they take turns', async () => {
  const { take } = await judge();
  const large = await runWith(50);
  expect(await take(4)).toHaveLength(4);
  const late = await runWith(20);
  const next = await take(10);
  expect([countIn(next, large), countIn(next, late)]).toEqual([3, 7]);
});

test('workers that claim at once get every trial, and none twice', async () => {
  await runWith(120);
  const judges = await Promise.all([1, 2, 3, 4].map(() => judge()));
  const ids = (await Promise.all(judges.map(({ take }) => take(40)))).flat().map(({ id }) => id);
  expect([ids.length, new Set(ids).size]).toEqual([120, 120]);
});

test("a worker holds no more than a run's concurrency, and puts the spare tickets back for another", async () => {
  await runWith(10, 3);
  const [first, second] = [await judge(), await judge()];
  expect(await first.take(5)).toHaveLength(3);
  expect(await first.bus.backlog('judge')).toBe(2);
  expect(first.bus.slots('judge').free).toBe(3 + 1);
  expect(await second.take(2)).toHaveLength(2);
});

test('a spare ticket gets the next trial when the worker releases one', async () => {
  const run = await runWith(2, 1);
  const { claimer, bus } = await judge();
  const tickets = [claimer.claim(), claimer.claim()];
  claimer.release((await Promise.race(tickets)).trial.id, true);
  expect((await Promise.all(tickets)).map(({ trial }) => trial.id).sort()).toEqual([`${run}-1`, `${run}-2`]);
  expect(await bus.backlog('judge')).toBe(0);
});

test("a ticket is dropped when only a paused run, or another command's, has trials waiting", async () => {
  const [paused, own] = [await runWith(2), await runWith(1), await runWith(2)];
  await lifecycle.pause(paused, 'On request.');
  const scope = new Scope(false);
  for (const id of [paused, own]) scope.add(id);
  const { take, bus } = await judge(scope);
  expect(await take(5)).toMatchObject([{ run_id: own }]);
  expect(await bus.backlog('judge')).toBe(0);
});

test('a worker that is stopping claims nothing', async () => {
  await runWith(1);
  const { worker, take } = await judge();
  await worker.retire(0, async () => {});
  expect(await take(1)).toEqual([]);
});

test('a trial whose move failed is freed, and the trials in hand are not', async () => {
  await runWith(2);
  const { claimer, take } = await judge();
  const [stray] = await take(2);
  claimer.release(stray.id, false);
  expect(await take(2)).toMatchObject([{ id: stray.id, claims: 2 }]);
});

test('a trial is freed when the reply to its claim was lost', async () => {
  const run = await runWith(1);
  const { queue, take } = await judge();
  queue.claim = async (request) => {
    delete queue.claim;
    await queue.claim(request);
    throw new Error('Connection terminated');
  };
  await expect(take(1)).rejects.toThrow('Connection terminated');
  expect(await take(1)).toMatchObject([{ id: `${run}-1`, claims: 2 }]);
});

test("a silent worker's trial passes to another, and its late move changes nothing", async () => {
  await runWith(1);
  const [silent, heir] = [await judge(), await judge()];
  const [trial] = await silent.take(1);
  expect(await heir.take(1)).toEqual([]);
  await database.query(`UPDATE worker SET seen_at = now() + interval '1 hour' WHERE id = $1`, [heir.worker.id]);
  await workers.removeSilent(0);
  expect(await heir.take(1)).toMatchObject([{ id: trial.id }]);
  await silent.move(trial, 'failed');
  expect(await database.query('SELECT stage, worker_id FROM trial')).toEqual([
    { stage: 'judge', worker_id: heir.worker.id },
  ]);
});
