import { startProvider } from '@tutorgauge/testing';
import { resolveModel } from '../entry';
import { startTutorServer } from '../testing/tutor-server';
import { checkModel } from './check';

let server;
beforeEach(async () => void (server = await startTutorServer()));
afterEach(() => server.close());

const check = (entry, env = {}) => checkModel(resolveModel('ours', { ours: entry }), env);

test.each(['openai', 'anthropic'])('a model at %s is checked with one request', async (name) => {
  const provider = await startProvider({ reply: () => ({ text: 'Why?' }) });
  const env = { ...provider.env, OPENAI_API_KEY: 'hush-1', ANTHROPIC_API_KEY: 'hush-2' };
  const result = await check({ model: `${name}/test-model` }, env).finally(() => provider.close());
  expect(result).toMatchObject({
    exchanges: [
      {
        request: { body: expect.stringContaining('7 times 8') },
        response: { status: 200, body: expect.stringContaining('data:') },
      },
    ],
    answer: { text: 'Why?' },
    problem: null,
  });
  expect(JSON.stringify(result)).not.toContain('hush');
});

test.each([200, 401])('no secret is shown, even when a reply with HTTP %i echoes the request', async (status) => {
  server.handle = (request, response) => response.writeHead(status).end(`I got ${JSON.stringify(request)}`);
  const entry = {
    url: `${server.origin}/reply?key=hush%2F1`,
    api_key_env: 'KEY',
    headers: { 'x-one': { env: 'HEADER' }, 'x-token': 'hush-4', 'x-team': 'evals' },
    body: { password: 'hush-5' },
  };
  const result = await check(entry, { KEY: 'hush-2', HEADER: 'hush"3' });
  expect(JSON.stringify(server.requests).match(/hush/g)).toHaveLength(5);
  expect(JSON.stringify(result)).not.toContain('hush');
  expect(result.exchanges[0].request.headers).toMatchObject({ 'x-team': 'evals', 'x-one': '[hidden]' });
});

test('a fault is shown, and not tried again', async () => {
  server.handle = (_, response) => response.writeHead(503).end('Warming up');
  expect(await check({ url: server.origin })).toMatchObject({
    exchanges: [{ response: { status: 503, body: 'Warming up' } }],
    answer: null,
    problem: expect.stringContaining('HTTP 503'),
  });
  expect(server.requests).toHaveLength(1);
});

test.each([
  ['length', 'cut off'],
  ['content_filter', 'safety filter'],
])('a reply that ends in %s is a problem, since no run would score it', async (finish_reason, words) => {
  server.handle = (_, response) => response.end(JSON.stringify({ reply: 'So the', finish_reason }));
  expect((await check({ url: server.origin })).problem).toContain(words);
});

test("a session that is refused gets the server's explanation", async () => {
  server.handle = (_, response) => response.writeHead(422).end('{"detail": "course_id is required"}');
  const { problem } = await check({ url: server.origin, session: { url: server.origin } });
  expect(problem).toMatch(/session\.body.* It said: "course_id is required"/);
});

test('a server that has stopped gets its remedy', async () => {
  server.close();
  expect(await check({ url: server.origin })).toMatchObject({
    exchanges: [{ response: null }],
    problem: expect.stringContaining('that the server is running'),
  });
  const { problem } = await check({ url: `${server.origin}/{{session_id}}`, session: { url: server.origin } });
  expect(problem).toContain(`cannot be reached at ${server.origin} (`);
});
