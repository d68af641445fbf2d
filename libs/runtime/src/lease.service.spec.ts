import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from '@tutorgauge/service';
import { RequeueError } from './errors';
import { LeaseService } from './lease.service';

const LONG_AGO = -60_000;

let worker, database, service, queries, wanted;

beforeEach(() => {
  [worker, database, queries, wanted] = [new Worker(console, 1), { leaseSeconds: 15, canStore: true }, [], ['a', 'b']];
  const renew = async (_, ids) => (queries.push(ids), wanted);
  service = new LeaseService({ renew }, database, worker);
});
afterEach(() => worker.retire(0, async () => {}));

test('a fresh lease costs no query, and one query confirms all that are stale', async () => {
  await service.take('trial', 'a', Infinity).confirm();
  expect(queries).toEqual([]);
  const [kept, lost] = ['b', 'c'].map((id) => service.take('trial', id, LONG_AGO));
  const outcomes = await Promise.allSettled([kept.confirm(), lost.confirm(), kept.confirm()]);
  expect(outcomes.map(({ reason }) => reason)).toEqual([undefined, expect.any(RequeueError), undefined]);
  expect(queries).toEqual([['a', 'b', 'c']]);
});

test('a lease is renewed until its work drops it, and its work learns when it is not wanted', async () => {
  service.take('trial', 'a', LONG_AGO).drop();
  await service.take('trial', 'c', LONG_AGO).withdrawn;
  expect(queries).toEqual([['c']]);
});

test('no call is allowed while answers cannot be stored', async () => {
  database.canStore = false;
  const allowed = service.take('trial', 'a', Infinity).confirm();
  expect(await Promise.race([allowed, sleep(300, 'waiting')])).toBe('waiting');
  database.canStore = true;
  await allowed;
});
