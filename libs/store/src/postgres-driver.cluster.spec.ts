import { startPostgres, startProxy, until } from '@tutorgauge/testing';
import { Database } from './database';
import { isTransient } from './faults';

const LEASE_SECONDS = 3;

let postgres, proxy, database;

beforeAll(async () => {
  postgres = await startPostgres();
  proxy = await startProxy(postgres.url);
  database = await Database.open({ url: proxy.url }, LEASE_SECONDS);
});
afterAll(async () => {
  await database?.close();
  await proxy?.close();
  await postgres?.stop();
});

test('a query on a silent connection fails as transient, while one that is only slow is waited for', async () => {
  void proxy.silenceAfter('unheard');
  const [silent, slow] = await Promise.allSettled(
    [`SELECT 'unheard'`, `SELECT 1 AS n FROM pg_sleep(${LEASE_SECONDS})`].map((sql) => database.query(sql)),
  );
  expect([isTransient(silent.reason), slow.value]).toEqual([true, [{ n: 1 }]]);
  expect(await database.query('SELECT 2 AS n')).toEqual([{ n: 2 }]);
});

test('a transaction that is cut off gives up its locks', async () => {
  const silenced = proxy.silenceAfter('cut off');
  const cut = database
    .transaction(({ query }) => query(`SELECT pg_advisory_xact_lock(1), 'cut off'`))
    .catch(isTransient);
  await silenced;
  expect(await database.query('SELECT FROM pg_advisory_xact_lock(1)')).toHaveLength(1);
  expect(await cut).toBe(true);
});

test('a write waits for room on the disk, and another process can say why', async () => {
  const other = await Database.open({ url: postgres.url });
  let sql = `DO $$ BEGIN RAISE disk_full; END $$`;
  const written = database.retryTransient(() => database.query(sql));
  try {
    expect(await until(() => other.disk.findTrouble())).toContain('disk is full');
    expect(database.canStore).toBe(false);
  } finally {
    sql = 'SELECT 1 AS n';
    await other.close();
  }
  expect(await written).toEqual([{ n: 1 }]);
  await until(() => database.canStore);
});
