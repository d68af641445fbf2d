import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import {
  actors,
  ACTORS_CONFIG,
  CAST,
  momentsFile,
  readMomentNumber,
  startProvider,
  startTutorgauge,
  Workplace,
} from '@tutorgauge/testing';

let provider, tg;
const servers = [];

async function listen(server) {
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

beforeAll(async () => {
  provider = await startProvider();
  const whole = { ...ACTORS_CONFIG.models.pusher, stream: false };
  tg = await startTutorgauge({
    mode: 'cluster',
    processes: [['gateway', 'ingestion', 'replay', 'student', 'judge', 'metrics'], ['judge']],
    env: provider.env,
    config: { models: { ...ACTORS_CONFIG.models, whole } },
  });
  await tg.build('set', { moments: { 'moments.jsonl': momentsFile(60) } });
});
beforeEach(() => {
  Object.assign(provider.options, { reply: actors, failBatch: undefined, cacheMinimum: undefined });
  provider.requests.length = 0;
});
afterAll(() => Promise.all([tg?.stop(), provider?.close(), ...servers.map((server) => server.close())]));

const run = (more = {}) =>
  tg.run({
    dataset: 'set',
    tutors: ['pusher'],
    ...CAST,
    scorer: 'blind',
    max_turns: 1,
    sample: 4,
    fresh: true,
    ...more,
  });
const judgeCalls = () => provider.requests.filter(({ schema }) => schema);
const judgeSays = (reply) => {
  provider.options.reply = (request) => (request.schema && reply(request)) || actors(request);
};
async function resume(id) {
  provider.options.reply = actors;
  await tg.client.resumeRun({ id, body: {} });
  return tg.ended(id);
}

test("a block fails its trial with the category, and a tutor's refusals and empty replies are scored and counted", async () => {
  const replies = [{ blocked: 'general_harms' }, { stop: 'refused', text: 'I will not.' }, { text: '' }];
  provider.options.reply = (request) => (request.model === 'pusher' && replies.shift()) || actors(request);
  const { id, cells } = await run();
  const counted = { total: 4, refused: 1, empty: 1 };
  expect(cells[0]).toMatchObject({
    scored: 3,
    replies: counted,
    failures: [{ role: 'tutor', reason: expect.stringContaining('(general_harms)') }],
  });
  const shown = await tg.place.run(`runs show ${id} --server ${tg.url}`, { TUTORGAUGE_API_KEY: tg.key });
  expect(shown.stdout).toContain('1 refused and 1 empty, of 4');
  const again = await tg.ended((await tg.client.rejudgeRun({ id, body: {} })).id);
  expect(again.cells[0].replies).toEqual(counted);
});

test('a run records the model that answered, and a comparison warns of another judge', async () => {
  const first = await run();
  expect(judgeCalls()).toHaveLength(4);
  judgeSays((request) => ({ text: actors(request), model: 'successor' }));
  const second = await run();
  expect(second.answered_by).toContainEqual({ role: 'judge', model: 'judge', answered_by: 'successor', calls: 4 });
  expect([first, second].map(({ caveats }) => caveats.some(({ code }) => code === 'other_model'))).toEqual([
    false,
    true,
  ]);
  const { caveats } = await tg.client.compare({ query: { a: first.id, b: second.id } });
  expect(caveats.map(({ code }) => code)).toContain('judge_model_differs');
});

test('a long-term history is written to no cache, unless it is sent again', async () => {
  provider.options.cacheMinimum = 1024;
  const written = async (trials) => {
    const { spending } = await tg.run({
      dataset: 'sample-longterm',
      tutors: ['pusher'],
      judge: 'builtin/rules',
      sample: 2,
      trials,
    });
    return spending[0].tokens.cache_write;
  };
  expect(await written(1)).toBe(0);
  expect(await written(2)).toBeGreaterThan(0);
});

test('a probe says that a tutor does not stream', async () => {
  const probe = await tg.place.run(`latency --tutor whole --dataset set --sample 1 --server ${tg.url}`, {
    TUTORGAUGE_API_KEY: tg.key,
  });
  expect(probe.stdout).toContain('whole does not stream: 3 calls');
  expect(probe.stdout).not.toContain('showed nothing');
});

describe('a judge', () => {
  test('is asked for no reasoning by any scorer', async () => {
    const longterm = { dataset: 'sample-longterm', tutors: ['pusher'], judge: 'judge', sample: 1 };
    const runs = await Promise.all([
      run({ sample: 1, rubrics: ['essentials'] }),
      run({ sample: 1, scorer: 'paper', taxonomy: true }),
      tg.run(longterm),
      tg.run({ ...longterm, plain_turns: true }),
    ]);
    expect(runs.map(({ scored }) => scored)).toEqual([1, 1, 1, 1]);
    const schemas = judgeCalls().flatMap(({ model, schema }) => (model === 'judge' ? JSON.stringify(schema) : []));
    expect(schemas.length).toBeGreaterThan(4);
    expect(schemas.join()).not.toMatch(/"(reason(ing)?|rationale|thinking|analysis)":/);
  });

  test.each([
    [false, 3 * 16],
    [true, 61],
  ])(
    'that is never valid pauses the run early, which goes on once it is corrected (batch: %s)',
    async (batch, most) => {
      judgeSays(() => '{"summary": 3}');
      const paused = await run({ sample: 60, concurrency: 4, batch });
      expect(paused).toMatchObject({
        status: 'paused',
        reason: expect.stringMatching(/did not fit the schema: summary/),
      });
      expect(judgeCalls().length).toBeLessThan(most);
      expect(await resume(paused.id)).toMatchObject({ status: 'complete', scored: 60 });
    },
  );

  test('that is invalid for a third of the trials fails only those', async () => {
    judgeSays((request) => readMomentNumber(request) % 3 === 0 && 'Hm.');
    expect(await run({ sample: 60 })).toMatchObject({ status: 'incomplete', scored: 40, failed: 20 });
  });
});

describe('a batch', () => {
  test("that fails pauses the run with the provider's explanation", async () => {
    provider.options.failBatch = () => ({ code: 'invalid_request', message: 'This deployment takes no batches.' });
    expect(await run({ batch: true })).toMatchObject({
      status: 'paused',
      failed: 0,
      reason: expect.stringContaining('takes no batches'),
    });
  });

  test('that does not fit the queue is sent again in parts, and a block in it fails one trial', async () => {
    provider.options.failBatch = ({ length }) =>
      length > 2 ? { code: 'token_limit_exceeded', message: 'Enqueued token limit reached.' } : undefined;
    const blocks = [{ blocked: 'hate' }];
    judgeSays(() => blocks.shift());
    const { cells } = await run({ batch: true });
    expect(cells[0]).toMatchObject({
      scored: 3,
      failures: [{ role: 'judge', reason: expect.stringContaining('(hate)') }],
    });
    expect(judgeCalls()).toHaveLength(4);
  });
});

describe('the network', () => {
  let place;
  beforeAll(async () => void (place = await Workplace.create(provider.env)));
  afterAll(() => place.remove());

  test("is reached through the proxy, but for NO_PROXY and the command's own gateway", async () => {
    const seen = [];
    const proxy = createServer((incoming, response) => {
      seen.push(new URL(incoming.url).origin);
      const { method, headers } = incoming;
      incoming.pipe(
        forward(incoming.url, { method, headers }, (reply) =>
          reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
        ),
      );
    });
    const env = { HTTP_PROXY: await listen(proxy), TUTORGAUGE_API_KEY: tg.key, HF_ENDPOINT: provider.url };
    const through = async (command, code = 0, more = {}) => {
      await place.json(command, code, { ...env, ...more });
      return [...new Set(seen.splice(0))];
    };
    expect(
      await through(
        'run --dataset sample --sample 1 --tutors openai/pusher --student builtin/transcript --judge builtin/rules',
      ),
    ).toEqual([provider.url]);
    expect(await through('run --dataset hf:nobody/nothing --tutors human', 2)).toEqual([provider.url]);
    expect(await through(`runs list --server ${tg.url}`)).toEqual([tg.url]);
    expect(await through(`runs list --server ${tg.url}`, 0, { NO_PROXY: '127.0.0.1' })).toEqual([]);
  });

  test('names the remedy for a private certificate', async () => {
    const make =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', make.split(' '), { cwd: place.dir, stdio: 'ignore' });
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(place.dir, name)));
    const url = `https://${await listen(createTlsServer({ key, cert }, (_, response) => response.end('{"items":[],"next_cursor":null}')))}`;
    // PostgreSQL agrees to TLS with one byte, and then shakes hands.
    const postgres = createTcpServer((socket) =>
      socket.once('data', () =>
        socket.write('S', () => new TLSSocket(socket, { isServer: true, key, cert }).on('error', () => undefined)),
      ),
    );
    const cluster = {
      DATABASE_URL: `postgres://user@${await listen(postgres)}/db?sslmode=verify-full`,
      NATS_URL: tg.nats.url,
    };

    expect((await place.json('migrate', 1, cluster)).error).toContain('sslrootcert=FILE');
    expect((await place.json(`runs list --server ${url}`, 1)).error).toContain('NODE_EXTRA_CA_CERTS');
    await place.json(`runs list --server ${url}`, 0, { NODE_EXTRA_CA_CERTS: 'cert.pem' });
    const command =
      'run --dataset sample --sample 1 --tutors openai/other --student builtin/transcript --judge builtin/rules';
    expect((await place.json(command, 1, { OPENAI_BASE_URL: url })).reason).toContain('NODE_EXTRA_CA_CERTS');
  });
});
