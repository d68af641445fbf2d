import { openBus } from '@tutorgauge/bus';
import { Scope, Worker } from '@tutorgauge/service';
import {
  Database,
  DatasetRepository,
  ProjectRepository,
  RunLifecycle,
  TrialQueue,
  TrialRepository,
} from '@tutorgauge/store';
import { startPostgres } from '@tutorgauge/testing';
import { TrialClaimer } from './trial-claimer';

let postgres, database, project_id, dataset_id, lifecycle;

beforeAll(async () => {
  postgres = await startPostgres();
  database = await Database.open({ url: postgres.url });
  await database.migrate();
  project_id = (await new ProjectRepository(database).ensure('test')).id;
  dataset_id = await new DatasetRepository(database).begin({ project_id, name: 'items', benchmark: 'any' });
  lifecycle = new RunLifecycle(database);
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
async function judge(scope = new Scope(true), slots = 512) {
  const [worker, queue, bus] = [new Worker(console, slots), new TrialQueue(database), await openBus()];
  const claimer = new TrialClaimer('judge', queue, bus, worker, scope);
  const take = async (tickets) =>
    (await Promise.all(Array.from({ length: tickets }, () => claimer.claim()))).flatMap((claim) => claim?.trial ?? []);
  return { worker, bus, claimer, take };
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
  claimer.release(await Promise.race(tickets));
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

test('a small run gets its share at once when a slow one holds every slot', async () => {
  const { take, bus } = await judge(undefined, 8);
  const slow = await runWith(50);
  expect(await take(8)).toHaveLength(8);
  expect(bus.slots('judge').free).toBe(8 + 1);
  const small = await runWith(20);
  const next = [...(await take(1)), ...(await take(10))];
  expect([countIn(next, slow), countIn(next, small)]).toEqual([0, 4]);
});
