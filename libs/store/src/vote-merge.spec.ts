import { Database } from './database';
import { VoteRow } from './entities';
import { mergeVoters } from './vote-merge';

let database;

beforeAll(async () => {
  database = await Database.open({});
  await database.prepare();
  // A copy with no foreign keys, so that its votes need no datasets and runs.
  await database.query('CREATE TEMPORARY TABLE vote (LIKE vote INCLUDING ALL)');
});
beforeEach(() => database.query('DELETE FROM vote'));
afterAll(() => database.close());

const vote = (key, annotator, more) =>
  database.table(VoteRow).insert({ key, annotator, position: 1, part: '', answer: Buffer.from(''), ...more });
const merge = () => database.transaction((transaction) => mergeVoters(transaction, 'old', 'person'));
const kept = async () => (await database.query('SELECT key, annotator FROM vote ORDER BY key')).map(Object.values);

test('votes on different things all stay, whatever kind of thing a vote can belong to', async () => {
  const owners = database.table(VoteRow).metadata.uniques.map(({ columns }) => columns[0].propertyName);
  expect(owners).toEqual(expect.arrayContaining(['dataset_id', 'run_id', 'sample_id']));
  for (const owner of owners) for (const id of ['a', 'b']) await vote(owner + id, 'old', { [owner]: id });
  expect(await merge()).toEqual({ votes_moved: owners.length * 2, votes_dropped: 0 });
});

test("of two answers to one thing, the one handed in last stays, and nobody else's is touched", async () => {
  const on = (position, handedIn) => ({ dataset_id: 'a', position, handed_in_at: handedIn && new Date(handedIn) });
  await vote('1 handed in', 'old', on(1, 1000));
  await vote('1 draft', 'person', on(1, null));
  await vote('2 later', 'person', on(2, 2000));
  await vote('2 earlier', 'old', on(2, 1000));
  await vote('2 other', 'colleague', on(2, 500));
  expect(await merge()).toEqual({ votes_moved: 1, votes_dropped: 2 });
  expect(await kept()).toEqual([
    ['1 handed in', 'person'],
    ['2 later', 'person'],
    ['2 other', 'colleague'],
  ]);
});
