import { connect } from '@nats-io/transport-node';
import { seeded } from '@tutorgauge/stats';
import {
  actors,
  ACTORS_CONFIG,
  CAST,
  readMomentNumber,
  momentsFile,
  SERVICES,
  startProvider,
  startTutorgauge,
  until,
} from '@tutorgauge/testing';
import pg from 'pg';

// The long form sets these: FAULT_ROUNDS=4 FAULT_SEED=any npm run jest -- faults.cluster
const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 1);
const SEED = process.env.FAULT_SEED ?? 'short';
const ITEMS = 60 * ROUNDS;
const CONCURRENCY = 6;

let provider, tg;
const request = (more) => ({
  dataset: 'moments',
  tutors: ['adaptive', 'pusher'],
  ...CAST,
  concurrency: CONCURRENCY,
  fresh: true,
  ...more,
});
const findProcess = (service) => tg.processes.find(({ services }) => services.includes(service));
const answered = () => provider.requests.filter(({ usage }) => usage).length;
/** A judge that errs in a way of its own on each moment, so that a verdict on the wrong trial would move the numbers. */
const uneven = (asked) =>
  asked.schema?.properties.rigor
    ? JSON.stringify({ scaffolding: readMomentNumber(asked) % 3 > 0, rigor: readMomentNumber(asked) % 5 > 1 })
    : actors(asked);

async function sql(text, values) {
  const database = new pg.Client(tg.postgres.url);
  await database.connect();
  return database.query(text, values).finally(() => database.end());
}

beforeAll(async () => {
  provider = await startProvider();
  const models = Object.entries(ACTORS_CONFIG.models).map(([name, entry]) => [name, { ...entry, timeout_seconds: 4 }]);
  const processes = [...SERVICES, 'judge'].map((service) => [service]);
  tg = await startTutorgauge({
    mode: 'cluster',
    processes,
    env: provider.env,
    config: { models: Object.fromEntries(models) },
  });
  await tg.build('moments', { moments: { 'moments.jsonl': momentsFile(ITEMS) } });
});
beforeEach(() => {
  Object.assign(provider.options, { reply: uneven, latencyMs: 0 });
  provider.requests.length = 0;
});
afterAll(() => Promise.all([tg?.stop(), provider.close()]));

test('on SIGTERM, workers finish or hand back what they hold, and no call is made twice', async () => {
  provider.options.latencyMs = 100;
  const { id } = await tg.client.createRun({ body: request({ sample: 12 }) });
  await until(() => provider.requests.some(({ schema }) => schema));
  const services = ['replay', 'student', 'judge'];
  const ended = await Promise.all(services.map((service) => findProcess(service).stop()));
  expect(ended.map(({ code }) => code)).toEqual([0, 0, 0]);
  await Promise.all(services.map((service) => tg.serve([service])));
  provider.options.latencyMs = 0;
  expect(await tg.ended(id)).toMatchObject({ status: 'complete', calls: 24 * 9 });
  expect(provider.requests).toHaveLength(24 * 9);
});

test('a poisonous trial fails alone, and a poisonous message blocks nothing', async () => {
  await tg.build('poisoned', { moments: { 'moments.jsonl': momentsFile(6, { tag: 'poisoned' }) } });
  await sql(
    `UPDATE item SET data = '{}' WHERE position = 2 AND dataset_id = (SELECT id FROM dataset WHERE name = 'poisoned')`,
  );
  const broker = await connect({ servers: tg.nats.url });
  for (const queue of ['plan', 'tutor', 'judge', 'settle'])
    for (const text of ['{', '{"run_id":7}', '{"run_id":"gone"}']) broker.publish(`tutorgauge.work.${queue}`, text);
  await broker.drain();
  const run = await tg.run(request({ dataset: 'poisoned', tutors: ['adaptive'] }));
  expect(run).toMatchObject({
    status: 'incomplete',
    scored: 5,
    failed: 1,
    cells: [{ failures: [{ reason: expect.stringContaining('could not handle') }] }],
  });
});

test(
  'through every fault, each trial is scored once, with the numbers of an undisturbed run',
  async () => {
    const calm = await tg.run(request({ concurrency: 64 }));
    const needed = provider.requests.splice(0).length;

    const random = seeded(SEED);
    const ailments = [
      { status: 429, headers: { 'retry-after-ms': '50' } },
      { status: 500 },
      { cut: true },
      { cut: 'reset' },
      { stall: true },
    ];
    const sick = new Map(
      random
        .shuffle(Array.from({ length: needed }, (_, n) => n))
        .slice(0, 20 * ROUNDS)
        .map((n, at) => [n, ailments[at % ailments.length]]),
    );
    const faults = Array.from({ length: ROUNDS }, () => random.shuffle([...SERVICES, 'postgres', 'nats'])).flat();
    // The provider holds back what would let the run outrun its faults.
    let allowed = 0;
    provider.options.reply = async (asked) => {
      const place = provider.requests.length;
      while (place > allowed) await new Promise((resume) => setTimeout(resume, 20));
      return sick.get(place) ?? { text: uneven(asked), delayMs: 20 };
    };

    const { id } = await tg.client.createRun({ body: request() });
    for (const [at, fault] of faults.entries()) {
      allowed = ((at + 1) * needed * 0.8) / faults.length;
      await until(() => provider.requests.length > allowed - 10, `progress before the fault in ${fault}`);
      allowed += 40;
      if (fault === 'postgres' || fault === 'nats') await tg[fault].restart({ wipe: true });
      else
        await findProcess(fault)
          .stop('SIGKILL')
          .then(() => tg.serve([fault]));
    }
    allowed = Infinity;

    const run = await tg.ended(id);
    expect(run).toMatchObject({ status: 'complete', scored: 2 * ITEMS, failed: 0 });
    expect(run.cells.map(({ metrics, totals }) => ({ metrics, totals }))).toEqual(
      calm.cells.map(({ metrics, totals }) => ({ metrics, totals })),
    );
    expect((await sql('SELECT FROM call WHERE trial_id LIKE $1', [`${id}-%`])).rowCount).toBe(needed);
    // A killed replay or student loses at most a call for each replay in progress, and a judge two for each trial it holds.
    const repeated = answered() - needed;
    process.stderr.write(
      `Seed ${SEED}: ${faults.length} faults and ${sick.size} bad responses; ${repeated} of ${needed} calls were answered twice.\n`,
    );
    expect(repeated).toBeLessThanOrEqual(ROUNDS * CONCURRENCY * 4);
  },
  300_000 * ROUNDS,
);
