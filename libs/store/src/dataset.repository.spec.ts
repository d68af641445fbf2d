import { jest } from '@jest/globals';
import { Database } from './database';
import { DatasetRepository } from './dataset.repository';
import { ItemRepository } from './item.repository';
import { DatasetNames1798240000000 } from './migrations/1798240000000-dataset-names';
import { ProjectRepository } from './project.repository';
import { RunLifecycle } from './run-lifecycle';

let database, projects, project_id, datasets, items;

beforeAll(async () => {
  database = await Database.open({});
  await database.prepare();
  [projects, datasets, items] = [ProjectRepository, DatasetRepository, ItemRepository].map(
    (Part) => new Part(database),
  );
  project_id = (await projects.ensure('test')).id;
});
afterAll(() => database.close());

async function publish(name, content_hash, entries = [{}], project = project_id) {
  const id = await datasets.begin({ project_id: project, name, benchmark: 'any' });
  const writer = items.writer(id);
  for (const [at, entry] of entries.entries())
    await writer.add({ key: `item-${at}`, cluster: 'one', label: 'any', item: { at }, ...entry });
  await writer.flush();
  return datasets.publish(id, { any: entries.length }, { content_hash });
}
const remove = async (reference) =>
  new RunLifecycle(database).deleteDatasets(await datasets.versionIds(project_id, reference));

test("a deleted version's number is never given again, even when the name has no version left", async () => {
  for (const content of ['a', 'b']) await publish('lessons', content);
  await remove('lessons@2');
  expect((await publish('lessons', 'c')).version).toBe(3);
  await remove('lessons');
  expect((await publish('lessons', 'd')).version).toBe(4);
  expect((await publish('lessons', 'd', [{}], (await projects.ensure('neighbour')).id)).version).toBe(1);
});

test('nor is a number that left a trace before numbers were kept', async () => {
  const migration = new DatasetNames1798240000000();
  for (const content of ['a', 'b']) await publish('stored', content);
  await migration.down(database);
  await database.query(
    `INSERT INTO job (id, project_id, kind, queue, identity, hosts, status, result)
     VALUES ('job', $1, 'dataset', 'ingestion', 'any', '[]', 'complete', '{"name": "built", "version": 4}')`,
    [project_id],
  );
  const log = [
    ...['create stored', 'create stored', 'create stored', 'delete one@7', 'delete spelt@v5', 'delete bundled'],
    ...['create whole', 'create whole', 'delete whole', 'create refused'],
  ];
  for (const entry of log) await projects.audit(project_id, 'local', ...`dataset.${entry}`.split(' '));
  await projects.audit(project_id, 'local', 'labels.freeze', 'whole@2');
  await migration.up(database);

  const expected = { stored: 3, built: 5, one: 8, spelt: 6, bundled: 2, whole: 4, refused: 1 };
  const next = {};
  for (const name of Object.keys(expected)) next[name] = (await publish(name, 'new')).version;
  expect(next).toEqual(expected);
});

test('an item keeps its tags and students', async () => {
  const entries = [{ tags: { grade: '4', note: 'a\0b' }, students: ['s1', 's2'] }, {}, { students: ['s2'] }];
  const first = await publish('tagged', 'a', entries);
  expect((await items.list(first.id, { limit: 2 })).items).toEqual([
    { position: 1, key: 'item-0', cluster: 'one', label: 'any', tags: { grade: '4', note: 'a\ufffdb' } },
    { position: 2, key: 'item-1', cluster: 'one', label: 'any', tags: {} },
  ]);
  expect(await items.get(first.id, 1)).toMatchObject({ item: { at: 0 }, students: ['s1', 's2'] });
});

test("an item's cached copy leaves memory within five minutes, though it is read meanwhile", async () => {
  const { id } = await publish('cached', 'a');
  const reader = new ItemRepository(database);
  let now = performance.now();
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => now);
  jest.useFakeTimers({ doNotFake: ['performance', 'nextTick', 'setImmediate', 'queueMicrotask'] });
  const pass = (seconds) => {
    now += seconds * 1000;
    jest.advanceTimersByTime(seconds * 1000);
  };
  try {
    await reader.get(id, 1);
    await database.query('DELETE FROM item WHERE dataset_id = $1', [id]);
    pass(240);
    expect(await reader.get(id, 1)).toMatchObject({ item: { at: 0 } });
    pass(61);
    expect(reader.cache.size).toBe(0);
  } finally {
    jest.useRealTimers();
    clock.mockRestore();
  }
});

test('the same content makes a new version with other tags, and adds to the old one with other students', async () => {
  const first = await publish('again', 'a', [{ tags: { grade: '4', school: 'x' }, students: ['old'] }]);
  const same = await publish('again', 'a', [{ tags: { school: 'x', grade: '4' }, students: ['new'] }]);
  expect(same.id).toBe(first.id);
  expect((await items.get(first.id, 1)).students).toEqual(['new', 'old']);
  expect(await publish('again', 'a', [{ tags: { grade: '5' } }])).toMatchObject({ version: 2, built: first.built });
});
