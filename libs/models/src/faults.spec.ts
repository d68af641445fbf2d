import { type Reply, type StandInProvider, startProvider } from '@tutorgauge/testing';
import type { CallError } from './call-error';
import { callerAt, inTurn, PROMPT, PROTOCOLS, SDKS } from './testing/caller';

let provider: StandInProvider;
beforeEach(async () => void (provider = await startProvider()));
afterEach(() => provider.close());

const error = (status: number, message: string, code?: string): Reply => ({
  status,
  body: { error: { message, code } },
});
const says = (kind: string, words: string) => ({ kind, message: expect.stringContaining(words) });

describe.each(PROTOCOLS)('a call to %s', (protocol) => {
  test.each([408, 409, 429, 500, 503, 529])('is tried again after HTTP %d', async (status) => {
    provider.options.reply = inTurn<Reply>({ status }, { text: 'Why?' });
    const { call, retries } = callerAt(provider, protocol);
    expect((await call()).text).toBe('Why?');
    expect(retries).toEqual([status]);
  });

  test('has one retry layer: seven requests in all', async () => {
    provider.options.reply = () => error(500, 'Maya said 54');
    const failure = await callerAt(provider, protocol).failure();
    expect(failure).toMatchObject({ ...says('failed', 'HTTP 500'), raw: expect.stringContaining('Maya') });
    expect(failure.message).not.toContain('Maya');
    expect(provider.requests).toHaveLength(7);
  });

  test.each([true, 'reset'] as const)('never returns half of a cut answer (%s)', async (cut) => {
    provider.options.reply = inTurn<Reply>({ text: ['The ans', 'wer'], cut }, { text: 'Whole.' });
    expect((await callerAt(provider, protocol).call()).text).toBe('Whole.');
    provider.options.reply = () => ({ cut });
    expect((await callerAt(provider, protocol).failure()).kind).toBe('failed');
  });

  test.each([true, 'headers'] as const)('that stalls (%s) ends at its deadline', async (stall) => {
    const { call, failure, retries } = callerAt(provider, protocol, { timeout_seconds: 0.1 });
    // On a busy machine the first, healthy call may itself miss so short a deadline.
    while (!(await call().catch(() => false)));
    retries.length = 0;
    provider.options.reply = () => ({ stall });
    expect(await failure()).toMatchObject(says('failed', 'did not finish within 0.1 s'));
    expect(retries).toEqual([0, 0]);
  });

  test('ends when its signal aborts, in mid-stream or while it waits', async () => {
    for (const reply of [{ stall: true }, { status: 503, headers: { 'retry-after': '500' } }]) {
      const controller = new AbortController();
      const reason = new Error('Stopped');
      provider.options.reply = () => {
        setTimeout(() => controller.abort(reason), 20);
        return reply;
      };
      await expect(callerAt(provider, protocol).call({}, { signal: controller.signal })).rejects.toBe(reason);
    }
    expect(provider.requests).toHaveLength(2);
  });

  test.each([
    [401, 'setup', 'refused access'],
    [404, 'setup', 'HTTP 404'],
    [400, 'setup', 'rejected its first request'],
    [402, 'quota', 'quota or credit'],
  ])('that meets HTTP %d spares the twenty behind it, and works once mended', async (status, kind, words) => {
    provider.options.reply = () => ({ status });
    const { call, failure } = callerAt(provider, protocol);
    const failures = await Promise.all(Array.from({ length: 21 }, () => failure()));
    expect(failures).toMatchObject(Array<object>(21).fill(says(kind, words)));
    expect(provider.requests).toHaveLength(1);
    provider.options.reply = undefined;
    expect((await call()).stop).toBe('complete');
  });

  test('fails alone on HTTP 400 once the model has answered', async () => {
    provider.options.reply = inTurn<Reply>({}, { status: 400 });
    const { call, failure } = callerAt(provider, protocol);
    await call();
    expect(await failure()).toMatchObject(says('failed', 'rejected this request'));
    expect(provider.requests).toHaveLength(2);
  });

  test('fails alone when its prompt is too long, even as the first', async () => {
    provider.options.reply = inTurn(error(400, 'request (18031 tokens) exceeds the available context size'));
    const { call, failure } = callerAt(provider, protocol);
    const [first, second] = await Promise.all([failure(), call()]);
    expect(first).toMatchObject(says('failed', 'larger context'));
    expect(second.stop).toBe('complete');
  });

  test('follows no redirect', async () => {
    provider.options.reply = () => ({ status: 307, headers: { location: provider.tutorUrl } });
    expect(await callerAt(provider, protocol).failure()).toMatchObject(says('setup', 'redirects'));
    expect(provider.requests).toHaveLength(1);
  });

  test.each(['from the start', 'in mid-run'])('stops the run when the server is gone %s', async (when) => {
    const { call, failure } = callerAt(provider, protocol);
    if (when === 'in mid-run') await call();
    await provider.close();
    expect(await failure()).toMatchObject(says('setup', `cannot be reached at ${provider.url}`));
  });
});

describe.each(SDKS)('through the %s SDK', (sdk) => {
  const variable = `${sdk.toUpperCase()}_API_KEY`;

  test('a missing key costs no request', async () => {
    const { failure } = callerAt(provider, sdk, {}, { env: { [variable]: '' } });
    expect(await failure()).toMatchObject(says('setup', variable));
    expect(provider.counts.received).toBe(0);
  });

  const spent = says('quota', 'then resume');
  test.each<[string, Reply, Partial<CallError>]>([
    ['a wrong key', { status: 401 }, says('setup', `Check the key in ${variable}`)],
    [
      "Gemini's wrong key",
      { status: 400, body: [{ error: { message: 'API key not valid.' } }] },
      says('setup', variable),
    ],
    ['a wrong name', error(400, 'x is not a valid model ID'), says('setup', 'Check the name "test-model"')],
    ['a refused limit', error(400, "Unsupported parameter: 'max_tokens'"), says('setup', 'parameter max_tokens')],
    ['a spent quota', error(429, 'You exceeded your current quota', 'insufficient_quota'), spent],
    ['a daily limit', error(429, 'Rate limit reached on requests per day (RPD)'), spent],
    ['no credit', error(400, 'Your credit balance is too low'), spent],
    ['a wait of an hour', { status: 429, headers: { 'retry-after': '3600' } }, spent],
    ['a filtered prompt', error(400, 'Refused', 'content_filter'), says('failed', 'content policy')],
    ['a web page', { body: '<html>', headers: { 'content-type': 'text/html' } }, says('setup', 'base URL')],
  ])('%s is named, and not tried again', async (_, reply, expected) => {
    provider.options.reply = () => reply;
    expect(await callerAt(provider, sdk).failure()).toMatchObject(expected);
    expect(provider.requests).toHaveLength(1);
  });

  const inStream = (fault: object): Reply => ({
    body: `event: error\ndata: ${JSON.stringify({ type: 'error', error: fault })}\n\n`,
    headers: { 'content-type': 'text/event-stream' },
  });
  test.each<[string, Reply]>([
    ['a limit for the minute that is called a quota', error(429, 'Tokens per minute exceeded', 'insufficient_quota')],
    ['an error within a stream', inStream({ type: 'overloaded_error' })],
    ['a context that other requests have filled', inStream({ code: 500, message: 'Context size has been exceeded.' })],
  ])('%s is tried again', async (_, reply) => {
    provider.options.reply = inTurn(reply, { text: 'Why?' });
    expect((await callerAt(provider, sdk).call()).text).toBe('Why?');
  });

  test('a provider that only ever says 429 counts as a spent quota', async () => {
    provider.options.reply = () => ({ status: 429 });
    expect(await callerAt(provider, sdk).failure()).toMatchObject(says('quota', 'refused every call'));
  });
});

test("DeepSeek's failing finish reason is tried again", async () => {
  provider.options.reply = inTurn<Reply>({ text: 'Half', stop: 'insufficient_system_resource' }, { text: 'Whole.' });
  expect((await callerAt(provider, 'openai').call()).text).toBe('Whole.');
});

test.each(PROTOCOLS)('%s is left alone for as long as retry-after asks', async (protocol) => {
  const arrivals: number[] = [];
  provider.options.reply = () =>
    arrivals.push(performance.now()) === 1 ? { status: 503, headers: { 'retry-after': '0.2' } } : undefined;
  await callerAt(provider, protocol).call();
  // A lower bound, which a slow machine cannot break.
  expect(arrivals[1]! - arrivals[0]!).toBeGreaterThan(190);
});

test('no call fails under a limit on concurrent requests', async () => {
  Object.assign(provider.options, { maxConcurrent: 4, latencyMs: 10 });
  provider.options.reply = inTurn<Reply>({}, { status: 429 });
  const { call, retries } = callerAt(provider, 'openai', {}, { backoffMs: 50 });
  await Promise.all(Array.from({ length: 8 }, () => call()));
  expect(provider.counts.answered).toBe(8);
  expect(retries).toContain(429);
});

test('a rate limit holds back the same model under another name, and no other model', async () => {
  const stop = new AbortController();
  provider.options.reply = inTurn<Reply>({ status: 429, headers: { 'retry-after': '500' } });
  const { models, model, call } = callerAt(provider, 'openai', {}, { onRetry: () => stop.abort(new Error('Limited')) });
  await expect(call({}, { signal: stop.signal })).rejects.toThrow('Limited');

  const held = models.call({ ...model, name: 'alias' }, PROMPT, { owner: 'a', signal: AbortSignal.timeout(200) });
  await expect(held).rejects.toMatchObject({ name: 'TimeoutError' });
  await models.call({ ...model, id: 'other' }, PROMPT, { owner: 'b' });
  expect(provider.requests.map((request) => request.model)).toEqual(['test-model', 'other']);
});
