import { request } from 'node:http';
import {
  actors,
  ACTORS_CONFIG,
  readMomentNumber,
  momentsFile,
  printed,
  startProvider,
  until,
  Workplace,
} from '@tutorgauge/testing';

const RUN = 'run --dataset moments.jsonl --tutors adaptive --student student --judge judge --no-taxonomy';
const CALLS = 12 * 9;
let provider, place;

beforeEach(async () => {
  provider = await startProvider({ reply: actors, latencyMs: 30 });
  place = await Workplace.create(provider.env);
  await place.write('tutorgauge.yaml', ACTORS_CONFIG);
  await place.write('moments.jsonl', momentsFile(12));
});
afterEach(() => Promise.all([place.remove(), provider.close()]));

const perfect = { status: 'complete', scored: 12, cells: [{ metrics: { adaptivity: { value: 1, n: 12 } } }] };

test('after kill -9, other commands spend nothing, and the same command repeats only the calls in flight', async () => {
  let unanswered = 0;
  provider.options.reply = (asked) => (provider.requests.length > 40 ? (unanswered++, { stall: true }) : actors(asked));
  const first = place.spawn(`${RUN} --concurrency 4`);
  await until(() => unanswered >= 4);
  // Asked through the running process, so that every answer given so far is known to be stored.
  await until(async () => (await place.json('runs list'))[0].calls === 40);
  await first.stop('SIGKILL');
  await until(() => provider.counts.inFlight === 0);
  provider.options.reply = actors;

  const before = provider.requests.length;
  const [listed] = await place.json('runs list');
  expect(listed.reason).toContain(`runs resume ${listed.id}`);
  expect(provider.requests).toHaveLength(before);
  expect(await place.json(RUN)).toMatchObject({ id: listed.id, start: 'continued', ...perfect });
  expect(provider.requests).toHaveLength(CALLS + unanswered);

  const again = await place.run(RUN);
  expect([again.code, again.stdout]).toEqual([0, expect.stringMatching(/finished on \d{4}-\d\d-\d\d.*no calls made/)]);
  expect(provider.requests).toHaveLength(CALLS + unanswered);
});

test('Ctrl-C pauses the run with every call stored, and says how to continue', async () => {
  provider.options.latencyMs = 100;
  const command = place.spawn(`${RUN} --concurrency 2 --json`);
  await until(() => provider.requests.length > 10);
  const { code, stdout, stderr } = await command.stop('SIGINT');
  const paused = JSON.parse(stdout);
  expect([code, paused.status, paused.calls]).toEqual([1, 'paused', provider.requests.length]);
  expect(stderr).toContain(`runs resume ${paused.id}`);
  provider.options.latencyMs = 0;
  expect(await place.json(`runs resume ${paused.id} --concurrency 12`)).toMatchObject(perfect);
  expect(provider.requests).toHaveLength(CALLS);
});

test('a second command attaches to the holder of the folder, and takes over when that ends', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  provider.options.reply = async (asked) => (
    asked.model === 'adaptive' && readMomentNumber(asked) === 1 && (await held),
    actors(asked)
  );
  const holder = place.spawn(RUN);
  await until(() => provider.requests.length > 0);
  await place.write('other.yaml', { judge: 'builtin/rules' });
  expect((await place.json('runs list --config other.yaml', 2)).error).toMatch(/different config/);
  expect((await place.json(`${RUN} --detach`, 2)).error).toMatch(/needs a server/);

  provider.options.latencyMs = 60;
  const second = place.json(`${RUN.replace('adaptive', 'pusher')} --concurrency 1 --sample 6`);
  await until(() => provider.requests.some(({ model }) => model === 'pusher'));
  release();
  expect((await holder.ended).code).toBe(0);
  expect(await second).toMatchObject({ status: 'complete', scored: 6 });
  expect(provider.requests).toHaveLength(CALLS + 6 * 9);
});

test('a server reattaches to the batch that a killed command sent', async () => {
  provider.options.holdBatches = true;
  const command = place.spawn(`${RUN} --scorer blind --batch --max-turns 1`);
  const batch = await until(() => provider.batches[0]);
  await printed(place.spawn('runs list'), /running/);
  await command.stop('SIGKILL');
  provider.options.holdBatches = false;
  await batch.end();
  await printed(place.spawn('serve --port 0'), /console is at/);
  await until(async () => (await place.json('runs list'))[0].status === 'complete');
  expect(provider.batches.flatMap(({ requests }) => requests)).toHaveLength(12);
});

test('with no keys, a server is open to its own pages on loopback only; the first key closes it', async () => {
  expect((await place.json('serve --port 0 --host 0.0.0.0', 2)).error).toMatch(/loopback only/);
  const server = place.spawn('serve --port 0', { TUTORGAUGE_RATE_LIMIT: '2' });
  const [url] = await printed(server, /http:\/\/127\.0\.0\.1:\d+/);
  const status = (headers) =>
    new Promise((resolve) =>
      request(`${url}/v1/runs`, { headers }, (response) => resolve(response.resume().statusCode)).end(),
    );
  expect([await status({}), await status({ origin: url })]).toEqual([200, 200]);
  expect([await status({ host: 'rebound.example' }), await status({ origin: 'https://site.example' })]).toEqual([
    403, 403,
  ]);

  const { key } = await place.json('keys create --project maths --role viewer');
  const authorization = `Bearer ${key}`;
  expect(await status({})).toBe(401);
  expect([await status({ authorization }), await status({ authorization }), await status({ authorization })]).toEqual([
    200, 200, 429,
  ]);
  expect(JSON.stringify(await place.json('keys list'))).not.toContain(key);
  expect((await place.json('projects list')).map(({ name }) => name)).toEqual(['maths', 'default']);
  expect((await server.stop()).code).toBe(0);
});
