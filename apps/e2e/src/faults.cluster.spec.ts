import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '@nats-io/transport-node';
import { awaitJob } from '@tutorgauge/client';
import { seeded } from '@tutorgauge/stats';
import {
  actors,
  ACTORS_CONFIG,
  CAST,
  readMomentNumber,
  momentsFile,
  SERVICES,
  startNats,
  startNatsCluster,
  startPostgres,
  startProvider,
  startProxy,
  startTutorgauge,
  until,
} from '@tutorgauge/testing';
import pg from 'pg';

// The long form sets these: FAULT_ROUNDS=4 FAULT_SEED=any npm run jest -- faults.cluster
const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 1);
const SEED = process.env.FAULT_SEED ?? 'short';
const ITEMS = 60 * ROUNDS;
const CONCURRENCY = 6;
/** The long form has three NATS nodes, and leases of the default term. */
const IS_LONG = process.env.FAULT_ROUNDS !== undefined;
const LEASE_SECONDS = IS_LONG ? 15 : 6;
const MOVES_WITHIN_MS = 60_000;
const CALLERS = ['replay', 'student', 'judge'];

let provider, postgres, proxy, brokers, tg;
let keys = 0;
const request = (more) => ({
  dataset: 'moments',
  tutors: ['adaptive', 'pusher'],
  ...CAST,
  concurrency: CONCURRENCY,
  fresh: true,
  ...more,
});
const findProcess = (service) => tg.processes.find(({ services }) => services.includes(service));
const answered = () => provider.requests.filter(({ usage }) => usage);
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

/** Each process has a key of its own, by which the provider knows its calls. */
async function serve(service) {
  const key = `key-of-process-${++keys}`;
  return Object.assign(await tg.serve([service], undefined, { OPENAI_API_KEY: key, ANTHROPIC_API_KEY: key }), { key });
}
const readKey = ({ headers }) => headers['x-api-key'] ?? headers.authorization.replace('Bearer ', '');
const count = async (rows, values) => (await sql(`SELECT FROM ${rows}`, values)).rowCount;

async function startBroker() {
  if (!IS_LONG) return startNats();
  brokers = await startNatsCluster();
  return { ...brokers, restart: (options) => Promise.all(brokers.nodes.map((node) => node.restart(options))) };
}

/** While `full_disk` has a row, writes get the error that PostgreSQL gives on a full disk. */
const FILLABLE_DISK = `
  CREATE TABLE full_disk ();
  CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN IF EXISTS (SELECT FROM full_disk) THEN RAISE disk_full; END IF; RETURN NEW; END $$;
  CREATE TRIGGER refuse BEFORE INSERT ON call FOR EACH ROW EXECUTE FUNCTION refuse();
  CREATE TRIGGER refuse BEFORE UPDATE ON trial FOR EACH ROW EXECUTE FUNCTION refuse()`;

beforeAll(async () => {
  [provider, postgres] = await Promise.all([startProvider(), startPostgres()]);
  proxy = await startProxy(postgres.url);
  // The provider holds calls back, which must not time out. The student's are not held, and are the ones that stall.
  const models = Object.entries(ACTORS_CONFIG.models).map(([name, entry]) => [
    name,
    { ...entry, timeout_seconds: name === 'student' ? 15 : 600 },
  ]);
  tg = await startTutorgauge({
    mode: 'cluster',
    servers: [postgres, await startBroker()],
    processes: [['gateway'], ['ingestion'], ['metrics']],
    env: { ...provider.env, DATABASE_URL: proxy.url, TUTORGAUGE_LEASE_SECONDS: String(LEASE_SECONDS) },
    config: { models: Object.fromEntries(models) },
  });
  await Promise.all([...CALLERS, 'judge'].map(serve));
  await sql(FILLABLE_DISK);
  await tg.build('moments', { moments: { 'moments.jsonl': momentsFile(ITEMS) } });
});
beforeEach(() => {
  Object.assign(provider.options, { reply: uneven, latencyMs: 0, holdBatches: false, failSending: undefined });
  provider.requests.length = 0;
});
afterAll(() => Promise.all([tg?.stop(), provider.close(), proxy?.close()]));

test('on SIGTERM, workers finish or hand back what they hold, and no call is made twice', async () => {
  provider.options.latencyMs = 100;
  const { id } = await tg.client.createRun({ body: request({ sample: 12 }) });
  await until(() => provider.requests.some(({ schema }) => schema));
  const ended = await Promise.all(CALLERS.map((service) => findProcess(service).stop()));
  expect(ended.map(({ code }) => code)).toEqual([0, 0, 0]);
  await Promise.all(CALLERS.map(serve));
  provider.options.latencyMs = 0;
  expect(await tg.ended(id)).toMatchObject({ status: 'complete', calls: 24 * 9 });
  expect(provider.requests).toHaveLength(24 * 9);
});

test('a poisonous trial fails alone, and a poisonous message blocks nothing', async () => {
  await tg.build('poisoned', { moments: { 'moments.jsonl': momentsFile(6, { tag: 'poisoned' }) } });
  await sql(
    `UPDATE item SET data = '{}' WHERE position = 2 AND dataset_id = (SELECT id FROM dataset WHERE name = 'poisoned')`,
  );
  const broker = await connect({ servers: tg.nats.url.split(',') });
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

test('a process whose database has gone silent is not ready, and still stops', async () => {
  const own = await startProxy(postgres.url);
  try {
    // With such a lease, nothing but the grace can end its wait.
    const env = { DATABASE_URL: own.url, TUTORGAUGE_GRACE_SECONDS: '1', TUTORGAUGE_LEASE_SECONDS: '3600' };
    const { url, stop } = await tg.serve(['replay'], 0, env);
    own.silenceAll();
    expect(await (await fetch(`${url}/readyz`)).json()).toMatchObject({ status: 'unavailable', database: false });
    expect(await stop()).toMatchObject({ code: 0 });
  } finally {
    await own.close();
  }
});

test('a run that is cancelled under a rate limit sends none of the calls that were waiting', async () => {
  const limited = { status: 429, headers: { 'retry-after': '1' } };
  provider.options.reply = (asked) =>
    asked.model === 'teller' && provider.requests.length > 3 ? limited : uneven(asked);
  const { id } = await tg.client.createRun({ body: request({ tutors: ['teller'], concurrency: 60 }) });
  await until(() => provider.requests.filter(({ status }) => status === 429).length >= 3);
  await tg.client.cancelRun({ id });
  // Time for a request that is on its way to arrive.
  await sleep(300);
  const sent = provider.requests.length;
  provider.options.reply = uneven;
  await until(async () => (await count('trial WHERE run_id = $1 AND lease IS NOT NULL', [id])) === 0);
  expect(provider.requests).toHaveLength(sent);
});

test('a batch that was accepted with a 504 is found and billed, and not sent again', async () => {
  Object.assign(provider.options, {
    reply: actors,
    holdBatches: true,
    failSending: () => ({ status: 504, accepted: true }),
  });
  const batched = { tutors: ['human'], judge: 'second-judge', scorer: 'blind', sample: 3, batch: true };
  const { id } = await tg.client.createRun({ body: request(batched) });
  await until(() => count('batch_request WHERE sending IS NOT NULL AND lease IS NULL'), 'a batch in doubt');
  provider.options.holdBatches = false;
  for (const batch of provider.batches) await batch.end();
  expect(await tg.ended(id)).toMatchObject({ status: 'complete', calls: 3 });
  expect(provider.batches.flatMap(({ requests }) => requests)).toHaveLength(3);
});

test('a build survives the lost reply to its claim, and then a pause that outlasts its lease', async () => {
  const [ingestion, holder] = [findProcess('ingestion'), new pg.Client(postgres.url)];
  const upload_id = await tg.upload({ moments: { 'moments.jsonl': momentsFile(5, { tag: 'paused' }) } });
  await holder.connect();
  // The lock keeps the build from ending.
  await holder.query('BEGIN; LOCK item');
  const lost = proxy.loseReply('UPDATE job j SET');
  const job = await tg.client.createDataset({ body: { name: 'paused', upload_id } });
  try {
    await lost;
    await until(() => count('dataset WHERE building_job_id = $1', [job.id]), 'the build to start', MOVES_WITHIN_MS);
    process.kill(ingestion.pid, 'SIGSTOP');
    await until(() => count('job WHERE id = $1 AND lease IS NULL', [job.id]), 'its lease to end', MOVES_WITHIN_MS);
    const [{ claims }] = (await sql('SELECT claims FROM job WHERE id = $1', [job.id])).rows;
    process.kill(ingestion.pid, 'SIGCONT');
    await until(() => count('job WHERE id = $1 AND claims > $2', [job.id, claims]), 'it to claim its own job again');
  } finally {
    process.kill(ingestion.pid, 'SIGCONT');
    await holder.end();
  }
  expect(await awaitJob(tg.client, job)).toMatchObject({ status: 'complete', result: { version: 1, items: 5 } });
});

test(
  'through every fault, each trial is scored once with the numbers of an undisturbed run, and the bill is true',
  async () => {
    const calm = await tg.run(request({ concurrency: 64 }));
    provider.requests.length = 0;
    // Two tutors, and nine calls for a trial.
    const needed = 2 * ITEMS * 9;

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
    // The provider holds back what would let the run outrun its faults. Each answer's usage is its serial number.
    let allowed = 0;
    provider.options.reply = async (asked) => {
      const [place, isStudent] = [provider.requests.length, asked.model === 'student'];
      while (!isStudent && place > allowed) await sleep(20);
      const ailment = sick.get(place);
      if (ailment) return ailment.stall && !isStudent ? { cut: true } : ailment;
      return { text: uneven(asked), delayMs: 20, usage: { input_uncached: place, output: 1 } };
    };
    const { id } = await tg.client.createRun({ body: request({ budget_usd: 1000 }) });

    const ofRun = `call WHERE trial_id LIKE '${id}-%'`;
    async function findUnstored(requests) {
      const { rows } = await sql(`SELECT (answer #>> '{usage,input_uncached}')::int AS serial FROM ${ofRun}`);
      const stored = new Set(rows.map(({ serial }) => serial));
      return requests.filter(({ usage }) => !stored.has(usage?.input_uncached));
    }
    /** The calls that a process had sent, and not stored, when it was killed or paused. Only these may be repeated. */
    const inFlight = { killed: [], paused: [] };
    const isExcused = (asked) => inFlight.killed.includes(asked) || inFlight.paused.includes(asked);
    async function noteInFlight(how, { key }) {
      // Time for the process's last requests and writes to arrive.
      await sleep(500);
      const sent = provider.requests.filter((asked, at) => readKey(asked) === key && !sick.has(at + 1));
      const calls = (await findUnstored(sent)).filter((asked) => !isExcused(asked));
      // A process has at most two calls going for each trial that it holds.
      expect(calls.length).toBeLessThanOrEqual(2 * CONCURRENCY);
      inFlight[how].push(...calls);
    }
    async function keepCallsComing(until) {
      const trickle = setInterval(() => (allowed = Math.max(allowed, provider.requests.length)), 500);
      await until.finally(() => clearInterval(trickle));
    }
    const kill = (service) => async () => {
      const victim = findProcess(service);
      await victim.stop('SIGKILL');
      await noteInFlight('killed', victim);
      await serve(service);
    };
    const inject = {
      ...Object.fromEntries(SERVICES.map((service) => [service, kill(service)])),
      postgres: () => tg.postgres.restart(),
      nats: () => tg.nats.restart({ wipe: true }),
      // To a claim, an answer, a move and a reservation.
      'lost replies': () =>
        keepCallsComing(
          Promise.all(
            ['claims + 1', 'INTO spending', 'stage = m.stage', 'COMMIT'].map((text) => proxy.loseReply(text)),
          ),
        ),
      'silent connections': () =>
        keepCallsComing(Promise.all(['INTO spending', 'INTO reservation'].map((text) => proxy.silenceAfter(text)))),
      async 'paused worker'() {
        const victim = findProcess(random.shuffle(CALLERS)[0]);
        process.kill(victim.pid, 'SIGSTOP');
        try {
          await Promise.all([noteInFlight('paused', victim), sleep((LEASE_SECONDS + 4) * 1000)]);
        } finally {
          process.kill(victim.pid, 'SIGCONT');
        }
      },
      async 'full disk'() {
        await sql('INSERT INTO full_disk DEFAULT VALUES');
        const isExplained = async () => (await tg.client.getRun({ id })).trouble?.includes('disk is full');
        await keepCallsComing(until(isExplained, 'the run to say why it stands still', MOVES_WITHIN_MS));
        await sql('DELETE FROM full_disk');
      },
      ...(IS_LONG && {
        async 'lost broker node'() {
          const leader = await brokers.findLeader('TUTORGAUGE');
          await leader.stop();
          const { scored } = await tg.client.getRun({ id });
          // More than the trials in hand, so that tickets must have moved.
          const hasMoved = async () => (await tg.client.getRun({ id })).scored > scored + 2 * CONCURRENCY;
          allowed = provider.requests.length + 30 * CONCURRENCY;
          await keepCallsComing(until(hasMoved, 'work to move on two nodes', MOVES_WITHIN_MS));
          await leader.restart();
        },
      }),
    };

    const faults = Array.from({ length: ROUNDS }, () => random.shuffle(Object.keys(inject))).flat();
    for (const [at, fault] of faults.entries()) {
      const last = faults[at - 1] ?? 'the start';
      allowed = Math.max(((at + 1) * needed * 0.7) / faults.length, provider.requests.length + 20);
      const owed = answered().filter((asked) => !isExcused(asked));
      const hasRecovered = async () => provider.requests.length > allowed && (await findUnstored(owed)).length === 0;
      await until(hasRecovered, `work to move and every answer to be stored, after ${last}`, MOVES_WITHIN_MS);
      allowed += 20;
      await inject[fault]();
    }
    allowed = Infinity;

    const run = await tg.ended(id);
    expect(run).toMatchObject({ status: 'complete', scored: 2 * ITEMS, failed: 0 });
    expect(run.cells.map(({ metrics, totals }) => ({ metrics, totals }))).toEqual(
      calm.cells.map(({ metrics, totals }) => ({ metrics, totals })),
    );
    const [stored, late] = [await count(ofRun), await count(`${ofRun} AND step LIKE 'late:%'`)];
    const lost = await findUnstored(answered());
    process.stderr.write(
      `Seed ${SEED}: ${faults.length} faults and ${sick.size} bad responses. ${needed} calls needed, ${stored} stored, ` +
        `${run.calls} in the ledger, ${answered().length} answered. ` +
        `In flight: ${inFlight.killed.length} at kills, ${inFlight.paused.length} at pauses.\n`,
    );
    expect({ ledger: run.calls, used: stored - late }).toEqual({ ledger: stored, used: needed });
    expect(answered().length - stored).toBe(lost.length);
    expect(lost.filter((asked) => !isExcused(asked)).map(({ model, usage }) => ({ model, usage }))).toEqual([]);
    expect(late).toBeLessThanOrEqual(inFlight.paused.length);
    await until(async () => (await count('reservation')) === 0, 'every reservation to be freed', MOVES_WITHIN_MS);
  },
  600_000 * ROUNDS,
);
