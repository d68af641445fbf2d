import { type Reply, type StandInProvider, startProvider } from '@tutorgauge/testing';
import { z } from 'zod';
import { explain } from './explanation';
import { computeCost } from './price';
import { callerAt, SDKS } from './testing/caller';

let provider: StandInProvider;
beforeEach(async () => void (provider = await startProvider()));
afterEach(() => provider.close());

const sent = () => provider.requests.at(-1)!;
const streamOf = (...events): Reply => ({
  body: events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    .join(''),
  headers: { 'content-type': 'text/event-stream' },
});
const chatStream = (finish_reason, ...deltas) =>
  streamOf(...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ finish_reason }] });
const answerTo = (sdk, reply, entry = {}) => {
  provider.options.reply = () => reply;
  return callerAt(provider, sdk, entry).call();
};
const failureAt = (status, error, sdk = 'openai') => {
  provider.options.reply = () => ({ status, body: { error } });
  return callerAt(provider, sdk).failure();
};

describe('what is not speech', () => {
  const parts = [
    { type: 'thinking', thinking: [{ type: 'text', text: 'It is 25.' }] },
    { type: 'text', text: 'So, 25.', thought: true },
    { type: 'text', text: 'Why?' },
  ];

  test('is left out of a list of parts, streamed or whole', async () => {
    expect((await answerTo('openai', chatStream('stop', { content: parts }))).text).toBe('Why?');
    expect((await answerTo('openai', { body: { choices: [{ message: { content: parts } }] } })).text).toBe('Why?');
  });

  test.each(SDKS)('includes a safety block at %s, which keeps its category and usage, also in a batch', async (sdk) => {
    const expected = { blocked: 'violence', usage: expect.objectContaining({ output: 0 }) };
    expect(await answerTo(sdk, { blocked: 'violence' })).toMatchObject(expected);
    expect(await answerTo(sdk, { blocked: 'violence' }, { stream: false })).toMatchObject(expected);
    const { models, model } = callerAt(provider, sdk);
    const id = await models.submitBatch(model, [{ id: 'a', prompt: { head: 'a', tail: '' } }]);
    expect((await models.readBatch(model, id)).answers.get('a')).toMatchObject(expected);
    expect(await answerTo(sdk, { stop: 'refused', text: 'I will not.' })).not.toHaveProperty('blocked');
  });

  test.each([
    ['openai', 'content_filter', 'content_filter'],
    ['openai', 'content_filter: PROHIBITED_CONTENT', 'PROHIBITED_CONTENT'],
    ['openai', 'SAFETY', 'SAFETY'],
    ['openai', 'OTHER', 'OTHER'],
    ['anthropic', 'guardrail_intervened', 'guardrail_intervened'],
    ['anthropic', 'refusal', 'unspecified'],
  ])('includes the stop reason of %s, %s', async (sdk, stop, blocked) => {
    expect(await answerTo(sdk, { stop, text: '' })).toMatchObject({ blocked });
  });

  test('includes a block that a gateway calls a stop', async () => {
    const choice = { delta: { content: '' }, finish_reason: 'stop', native_finish_reason: 'PROHIBITED_CONTENT' };
    expect(await answerTo('openai', streamOf({ choices: [choice] }))).toMatchObject({ blocked: 'PROHIBITED_CONTENT' });
  });

  test('includes tool calls and images, which become events', async () => {
    const call = { type: 'tool_call', name: 'draw', arguments: '{"n":3}' };
    const chat = chatStream(
      'tool_calls',
      { content: null, tool_calls: [{ index: 0, function: { name: 'draw', arguments: '{"n"' } }] },
      { tool_calls: [{ index: 0, function: { arguments: ':3}' } }] },
      { images: [{ image_url: { url: 'data:image/png;base64,AAAA' } }] },
    );
    expect(await answerTo('openai', chat)).toMatchObject({ text: '', events: [call, { type: 'image' }] });
    const block = { type: 'tool_use', name: 'draw', input: {} };
    const messages = streamOf(
      { type: 'content_block_start', content_block: block },
      { type: 'content_block_delta', delta: { type: 'input_json_delta', partial_json: '{"n":3}' } },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
    );
    const whole = { body: { content: [{ ...block, input: { n: 3 } }], stop_reason: 'tool_use' } };
    for (const reply of [messages, whole]) expect((await answerTo('anthropic', reply)).events).toEqual([call]);
  });
});

describe("the provider's explanation", () => {
  test.each([
    [400, 'anthropic-workspace-id is required for this key', 'headers: { anthropic-workspace-id'],
    [400, 'Your organization must be verified to stream this model.', 'stream: false'],
    [403, 'Country, region, or territory not supported', 'this region'],
    [400, 'User location is not supported for the API use.', 'this region'],
    [429, 'Your project has exceeded its monthly spending cap.', 'quota or credit'],
    [429, 'Your prepayment credits are depleted.', 'quota or credit'],
  ])('of HTTP %d, "%s", follows its remedy, after one request', async (status, message, remedy) => {
    const failure = await failureAt(status, { message });
    expect(failure.kind).not.toBe('failed');
    expect(failure.message).toContain(remedy);
    expect(failure.message).toContain(`It said: "${message}"`);
    expect(provider.requests).toHaveLength(1);
  });

  test("of a server error is kept for the run's pause, and out of the reason by which trials are grouped", async () => {
    expect(await failureAt(503, { message: 'No deployment is healthy.' })).toMatchObject({
      message: 'subject failed with HTTP 503, and its retries are used up.',
      said: ' It said: "No deployment is healthy."',
    });
  });

  const prompt = {
    head: 'Student: my name is Maya Okafor and I got 54\nTutor: Why?\n',
    tail: 'Student: ask Priya\n学生: 我叫王小明',
  };
  test.each([
    ['Bad input: my name is Maya Okafor and', 'Bad input: […]'],
    ["The word 'Okafor' is refused", "The word '[…]' is refused"],
    ['Cannot read ask Priya here', 'Cannot read […] here'],
    ['Bad: 我叫王小明', 'Bad: […]'],
    ['Bad: "and I got 54\\nTutor: Why?"', 'Bad: "[…]?"'],
    ['Incorrect key: sk-ab***yz, or hunter22', 'Incorrect key: [key], or [key]'],
  ])('%j is shown as %j', (message, shown) => {
    expect(explain(JSON.stringify([{ error: { message }, input: prompt }]), ['Bearer hunter22'], [prompt])).toBe(shown);
  });

  test.each(SDKS)('is read from a batch at %s', async (sdk) => {
    provider.options.reply = () => ({
      status: 400,
      body: { error: { type: 'invalid_request_error', message: 'No such effort.' } },
    });
    const { models, model } = callerAt(provider, sdk);
    const request = { id: 'a', prompt };
    const result = await models.readBatch(model, await models.submitBatch(model, [request]));
    expect(await models.findBatchError(model, result, request)).toMatchObject({
      kind: 'setup',
      message: expect.stringContaining('No such effort.'),
    });
  });
});

describe.each(SDKS)('a model at %s', (sdk) => {
  const shape = { name: 'verdict', schema: z.object({ ok: z.boolean() }) };

  test('records which model answered', async () => {
    expect((await answerTo(sdk, { model: 'newer' })).answered_by).toBe('newer');
  });

  test('can have streaming and the JSON schema turned off', async () => {
    const answer = await callerAt(provider, sdk, { stream: false, json_schema: false }).call({ shape });
    expect(
      Object.keys(sent().body).filter((field) => /stream|format|config/.test(field) && sent().body[field]),
    ).toEqual([]);
    expect(answer).toMatchObject({ text: expect.stringContaining('"ok"'), first_token_ms: null });
  });

  test.each(['application/json', 'text/plain'])('may answer a streamed request whole, as %s', async (type) => {
    const body = {
      openai: { choices: [{ message: { content: 'Why?' }, finish_reason: 'stop' }] },
      anthropic: { content: [{ type: 'text', text: 'Why?' }], stop_reason: 'end_turn' },
    }[sdk];
    const answer = await answerTo(sdk, { body: `\n\n${JSON.stringify(body)}`, headers: { 'content-type': type } });
    expect([sent().body.stream, answer.text, answer.first_token_ms]).toEqual([true, 'Why?', null]);
  });

  test('gets its headers, and a secret one is needed and never shown', async () => {
    const headers = { 'X-Team': 'evals', 'x-pass': { env: 'PASS' } };
    expect((await callerAt(provider, sdk, { headers }).failure()).message).toContain('variable PASS');
    provider.options.reply = () => ({ status: 401, body: { error: { message: 'hunter22 is wrong' } } });
    const { message, raw } = await callerAt(provider, sdk, { headers }, { env: { PASS: 'hunter22' } }).failure();
    expect(sent().headers).toMatchObject({ 'x-team': 'evals', 'x-pass': 'hunter22' });
    expect(message + raw).not.toContain('hunter22');
  });

  test('takes its key in a header of its own at a base_url', async () => {
    const base_url = `${provider.url}${sdk === 'openai' ? '/v1' : ''}`;
    await callerAt(provider, sdk, { base_url, headers: { 'x-pass': 'open' } }).call();
    expect(Object.entries(sent().headers).filter(([, value]) => value.includes('none'))).toEqual([]);
  });
});

test('Azure gets its query, its key header and max_completion_tokens, whatever the deployment is called', async () => {
  const base_url = `${provider.url}/openai/deployments/maths?api-version=2025-04-01-preview`;
  const entry = { base_url, headers: { 'api-key': { env: 'AZURE' } }, max_output_tokens: 90 };
  await callerAt(provider, 'openai', entry, { env: { AZURE: 'azure-key' } }).call();
  expect(sent()).toMatchObject({
    url: '/openai/deployments/maths/chat/completions?api-version=2025-04-01-preview',
    headers: { 'api-key': 'azure-key' },
    body: { max_completion_tokens: 90 },
  });
  expect([sent().headers.authorization, sent().body.max_tokens]).toEqual([undefined, undefined]);
});

test('a stream is read although its server calls it JSON', async () => {
  const reply = { ...chatStream('stop', { content: 'Why?' }), headers: { 'content-type': 'application/json' } };
  expect((await answerTo('openai', reply)).text).toBe('Why?');
});

test('Gemini gets a range in place of an enum of numbers', async () => {
  const env = { GEMINI_BASE_URL: `${provider.url}/v1`, GEMINI_API_KEY: 'key' };
  const schema = z.object({ mark: z.literal([1, 2, 3]), count: z.int().min(0).max(4), label: z.enum(['a']) });
  await callerAt(provider, 'gemini', {}, { env }).call({ shape: { name: 'marks', schema } });
  expect(sent().schema.properties).toEqual({
    mark: { type: 'integer', minimum: 1, maximum: 3 },
    count: { type: 'integer', minimum: 0, maximum: 4 },
    label: { type: 'string', enum: ['a'] },
  });
});

test('an answer that failed schema enforcement is marked to be discarded', async () => {
  expect(await answerTo('anthropic', { stop: 'schema_enforcement_failed' })).toMatchObject({ discarded: true });
});

describe.each(['openai/gpt-5.6', 'openai/gpt-6-sol', 'anthropic/claude-opus-4-8'])('the input of %s', (name) => {
  /** What three calls cost, in tokens at the uncached price. Each has a head of 2,000 tokens and a tail of 100. */
  async function billed(heads: string[], once?: boolean) {
    provider.options.cacheMinimum = 1024;
    const price = { input: 1e6, cache_write: 1.25e6, cache_read: 1e5, output: 0 };
    const { call, model } = callerAt(provider, 'openai', { model: name, price });
    let cost = 0;
    for (const [index, head] of heads.entries()) {
      const { usage } = await call({ system: '', head: head.repeat(8000), tail: `${index}`.repeat(400), once });
      cost += computeCost(model, usage);
    }
    return cost;
  }

  test('is written to the cache once and then read', async () => {
    expect(await billed(['a', 'a', 'a'])).toBeCloseTo(2500 + 200 + 200 + 300);
  });

  test('is not written when it is sent once', async () => {
    expect(await billed(['a', 'b', 'c'], true)).toBeCloseTo(3 * 2100);
  });
});

test('GPT-5.5, which would reject a breakpoint, gets none', async () => {
  await callerAt(provider, 'openai', { model: 'openai/gpt-5.5' }).call();
  expect(JSON.stringify(sent().body)).not.toContain('prompt_cache_');
});
