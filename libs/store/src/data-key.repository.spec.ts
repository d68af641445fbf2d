import { getMetadataArgsStorage } from 'typeorm';
import { DataKeyRepository } from './data-key.repository';
import { Database } from './database';
import { DatasetRepository } from './dataset.repository';
import { ProjectRepository } from './project.repository';
import { SEALED_COLUMNS } from './sealed-columns';
import { Sealer } from './sealer';
import { VoteRepository } from './vote.repository';

let database, keys, project;

beforeAll(async () => {
  database = await Database.open({});
  await database.prepare();
  project = await new ProjectRepository(database).ensure('test');
  keys = new DataKeyRepository(database);
});
beforeEach(() => database.query('WITH keys AS (DELETE FROM data_key) DELETE FROM dataset'));
afterAll(() => database.close());

const addDataset = () => new DatasetRepository(database).begin({ project_id: project.id, name: 'd', benchmark: 'any' });

async function vote(sealer) {
  const id = await addDataset();
  await database.query(
    `INSERT INTO vote (dataset_id, position, key, part, annotator, answer, handed_in_at) VALUES ($1, 1, 'k', '', 'a', $2, now())`,
    [id, sealer.sealJson('rigor')],
  );
  return async (reader) =>
    (await new VoteRepository(database, reader).handedIn({ type: 'dataset', id })).map(({ answer }) => answer);
}

test('refuses another secret, and keeps votes and keyed hashes through a rotation', async () => {
  const before = await keys.unlock('old');
  const readVotes = await vote(before);
  await expect(keys.unlock('new')).rejects.toThrow('is not the secret of this database');
  await expect(keys.rotate('wrong', 'new')).rejects.toThrow('is not the secret');

  expect([await keys.rotate('old', 'new'), await keys.rotate('old', 'new')]).toEqual([true, false]);
  const after = await keys.unlock('new');
  expect(await readVotes(after)).toEqual(['rigor']);
  expect(after.projectKey(project.id)).toEqual(before.projectKey(project.id));
  await expect(keys.unlock('old')).rejects.toThrow('is not the secret');
  await expect(readVotes(new Sealer('old'))).rejects.toThrow('Cannot decrypt');
});

test("knows the secret of 0.1.0's database by its votes, and does not keep a wrong one", async () => {
  const readVotes = await vote(new Sealer('released'));
  await expect(keys.unlock('mistyped')).rejects.toThrow('is not the secret');
  expect(await readVotes(await keys.unlock('released'))).toEqual(['rigor']);
});

test("keeps the hashes of 0.1.0's database that has nothing sealed, also after a start with a wrong secret", async () => {
  await addDataset();
  await keys.unlock('mistyped');
  expect(await keys.countLosses('released')).toEqual([]);
  await keys.reset('released');
  expect((await keys.unlock('released')).projectKey('p')).toEqual(new Sealer('released').projectKey('p'));
});

test('says what goes with a lost secret, and then deletes only that', async () => {
  const readVotes = await vote(await keys.unlock('lost'));
  await expect(keys.countLosses('lost')).rejects.toThrow('nothing to reset');
  expect(await keys.countLosses('new')).toEqual([{ what: expect.stringContaining('votes'), count: 1 }]);
  await keys.reset('new');
  expect(await readVotes(await keys.unlock('new'))).toEqual([]);
  expect(await database.query('SELECT name FROM dataset')).toEqual([{ name: 'd' }]);
});

test('lists every sealed column', () => {
  const { columns, tables } = getMetadataArgsStorage();
  const stored = columns
    .filter(({ options }) => options.type === 'bytea')
    .map(({ target, propertyName }) => `${tables.find((table) => table.target === target).name}.${propertyName}`);
  const goWithTheirUpload = ['upload_chunk.data', 'preview.data', 'preview_transcript.data'];
  const listed = [...SEALED_COLUMNS.map(({ table, column }) => `${table}.${column}`), ...goWithTheirUpload];
  expect(stored.sort()).toEqual([...listed, 'data_key.wrapped'].sort());
});
