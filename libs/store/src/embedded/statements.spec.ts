import { openPglite } from './pglite';
import { Statements } from './statements';
import { setTimeout as sleep } from 'node:timers/promises';

let database, statements;
beforeAll(async () => {
  database = await openPglite();
});
beforeEach(async () => {
  await database.exec('DEALLOCATE ALL; DROP TABLE IF EXISTS note; CREATE TABLE note (id int PRIMARY KEY)');
  statements = new Statements(database);
});
afterAll(() => database.close());

const rowsOf = async (sql, parameters) => (await statements.query(sql, parameters)).rows;
const insert = (id) => statements.query('INSERT INTO note VALUES ($1)', [id]);
const listPrepared = () =>
  rowsOf('SELECT name, (generic_plans + custom_plans)::int AS uses FROM pg_prepared_statements');

test('each kind of value comes back as it went in', async () => {
  const sent = {
    text: "it's ½ 🙂",
    int: 0,
    boolean: false,
    timestamptz: new Date('2026-03-04T05:06:07.008Z'),
    bytea: Buffer.from([0, 92, 255]),
    'text[]': ['a,b', '"', null],
    jsonb: { a: [1] },
    float8: null,
  };
  const columns = Object.keys(sent).map((type, at) => `$${at + 1}::${type} AS "${type}"`);
  expect(await rowsOf(`SELECT ${columns.join()}`, Object.values(sent))).toEqual([sent]);
});

test('queries that are made at once share a statement, and each gets its own answer', async () => {
  const answers = await Promise.all([1, 2, 3].map((number) => rowsOf('SELECT $1::int * 2 AS twice', [number])));
  expect(answers.flat()).toEqual([{ twice: 2 }, { twice: 4 }, { twice: 6 }]);
  expect(await listPrepared()).toMatchObject([{ uses: 3 }]);
});

test('an error reaches its caller, and the next query works', async () => {
  expect(await insert(1)).toMatchObject({ affectedRows: 1 });
  await expect(insert(1)).rejects.toMatchObject({ code: '23505' });
  await expect(rowsOf('SELECT $1::text', ['\0'])).rejects.toMatchObject({ code: '22021' });
  await expect(insert('one')).rejects.toMatchObject({ code: '22P02' });
  await expect(rowsOf('SELECT FROM absent WHERE id = $1', [1])).rejects.toMatchObject({ code: '42P01' });
  await insert(2);
  expect(await rowsOf('SELECT id FROM note ORDER BY id')).toEqual([{ id: 1 }, { id: 2 }]);
});

test('a statement outlives the transaction that prepared it, and its writes do not', async () => {
  await statements.query('BEGIN');
  await insert(1);
  await expect(insert(1)).rejects.toThrow();
  await statements.query('ROLLBACK');
  await insert(2);
  expect(await rowsOf('SELECT id FROM note')).toEqual([{ id: 2 }]);
});

test('the database keeps few statements, however many are run', async () => {
  for (let number = 0; number < 200; number++) await rowsOf(`SELECT $1::int + ${number}`, [1]);
  expect((await listPrepared()).length).toBeLessThan(40);
});

test('a plan that was made for a small table is not kept once the table has grown', async () => {
  const find = () => rowsOf('SELECT id FROM note WHERE id = $1', [1]);
  const countScans = async () => {
    await database.exec('SELECT pg_stat_force_next_flush()');
    return (await rowsOf(`SELECT pg_stat_get_numscans('note'::regclass)::int AS scans`))[0].scans;
  };
  await insert(1);
  await database.exec('VACUUM note');
  for (let use = 0; use < 10; use++) await find();
  await database.exec('INSERT INTO note SELECT generate_series(2, 20000)');
  await sleep(2100);
  const before = await countScans();
  expect(before).toBeGreaterThanOrEqual(10);
  expect(await find()).toEqual([{ id: 1 }]);
  expect(await countScans()).toBe(before);
});

test('a closed database refuses a query', async () => {
  const closed = await openPglite();
  await closed.close();
  await expect(new Statements(closed).query('SELECT $1::int', [1])).rejects.toThrow('closed');
});
