import { type StandInProvider, startProvider } from '@tutorgauge/testing';
import { z } from 'zod';
import { toShape } from './shape';
import { callerAt, PROMPT, SDKS } from './testing/caller';

let provider: StandInProvider;
beforeEach(async () => void (provider = await startProvider()));
afterEach(() => provider.close());

const sent = () => provider.requests.at(-1)!;
const getBaseUrl = (sdk: string) => (sdk === 'openai' ? `${provider.url}/v1` : provider.url);
const compatible = (name: string) => {
  const prefix = name.toUpperCase();
  return callerAt(
    provider,
    name,
    {},
    { env: { [`${prefix}_BASE_URL`]: getBaseUrl('openai'), [`${prefix}_API_KEY`]: name } },
  );
};

describe('the cache layout', () => {
  test('for Anthropic has a breakpoint after the head, and ends on a user turn', async () => {
    await callerAt(provider, 'anthropic').call();
    const content = [
      { type: 'text', text: PROMPT.head, cache_control: { type: 'ephemeral' } },
      { type: 'text', text: PROMPT.tail },
    ];
    expect(sent().body).toEqual({
      model: 'test-model',
      max_tokens: 16_000,
      stream: true,
      system: PROMPT.system,
      messages: [{ role: 'user', content }],
    });
  });

  test.each([
    ['', 'b', ['b']],
    ['a', ' \n', ['a']],
    ['', '', ['(empty)']],
  ])('for Anthropic has no blank block, given %j and %j', async (head, tail, texts) => {
    await callerAt(provider, 'anthropic').call({ head, tail });
    expect(sent().body.messages?.[0]?.content).toMatchObject(texts.map((text) => ({ text })));
  });

  test('for OpenAI has the head first, and one short key for calls that share it', async () => {
    const { call } = callerAt(provider, 'openai');
    for (const cacheKey of ['a'.repeat(200), 'a'.repeat(200), `${'a'.repeat(200)}b`]) await call({}, { cacheKey });
    const [first, same, other] = provider.requests.map(({ body }) => body['prompt_cache_key']);
    expect(first).toMatch(/^.{1,64}$/);
    expect([same === first, other === first]).toEqual([true, false]);
    expect(sent().body.messages).toEqual([
      { role: 'system', content: PROMPT.system },
      { role: 'user', content: PROMPT.head + PROMPT.tail },
    ]);
  });
});

describe('parameters', () => {
  test("OpenAI's models get max_completion_tokens, and no temperature", async () => {
    await callerAt(provider, 'openai').call();
    const { messages, ...rest } = sent().body;
    expect(rest).toEqual({
      model: 'test-model',
      max_completion_tokens: 16_000,
      stream: true,
      stream_options: { include_usage: true },
    });
  });

  test.each(['gemini', 'together', 'deepseek', 'openrouter'])(
    '%s gets its own key, max_tokens, and none of the fields that only OpenAI knows',
    async (name) => {
      await compatible(name).call({}, { cacheKey: 'moment' });
      expect(sent().headers.authorization).toBe(`Bearer ${name}`);
      expect(Object.keys(sent().body).sort()).toEqual(['max_tokens', 'messages', 'model', 'stream', 'stream_options']);
    },
  );

  test("a server of one's own gets no limit unless one is set", async () => {
    await callerAt(provider, 'openai', { base_url: getBaseUrl('openai') }).call();
    expect(Object.keys(sent().body).filter((field) => field.startsWith('max_'))).toEqual([]);
    await callerAt(provider, 'openai', { base_url: getBaseUrl('openai'), max_output_tokens: 90 }).call();
    expect(sent().body.max_tokens).toBe(90);
  });

  test.each(SDKS)('params reach %s, and can name the limit', async (sdk) => {
    await callerAt(provider, sdk, { params: { temperature: 0.3, max_tokens: 70 } }).call();
    expect(sent().body).toMatchObject({ temperature: 0.3, max_tokens: 70 });
    expect(sent().body.max_completion_tokens).toBeUndefined();
  });
});

describe('a JSON schema', () => {
  const schema = z.object({
    label: z.enum(['yes', 'no']),
    score: z.int().min(1).max(3),
    note: z.string().max(40).optional(),
    parts: z.record(z.enum(['a', 'b']), z.boolean()),
  });
  const shape = { name: 'verdict: 1', schema };

  test.each(SDKS)('goes to %s closed, with every field required', async (sdk) => {
    const { text } = await callerAt(provider, sdk).call({ shape });
    const closed = (properties: object) => ({
      type: 'object',
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    });
    expect(sent().body.response_format?.json_schema?.schema ?? sent().body.output_config?.format?.schema).toEqual(
      closed({
        label: { type: 'string', enum: ['yes', 'no'] },
        score: { type: 'integer', enum: [1, 2, 3] },
        note: { type: 'string', description: '{"maxLength":40}' },
        parts: closed({ a: { type: 'boolean' }, b: { type: 'boolean' } }),
      }),
    );
    expect(sent().text).not.toContain('JSON Schema');
    expect(schema.safeParse(JSON.parse(text)).success).toBe(true);
  });

  test("keeps Anthropic's effort beside it", async () => {
    await callerAt(provider, 'anthropic', { params: { output_config: { effort: 'high' } } }).call({ shape });
    expect(sent().body.output_config).toMatchObject({ effort: 'high', format: { type: 'json_schema' } });
  });

  test.each(SDKS)("is also shown to a model on one's own %s server, which would only enforce it", async (sdk) => {
    await callerAt(provider, sdk, { base_url: getBaseUrl(sdk) }).call({ shape });
    expect(sent().text).toContain('"enum":["yes","no"]');
    expect(sent().body.response_format ?? sent().body.output_config?.format).toMatchObject({ type: 'json_schema' });
  });

  test('goes in the prompt for DeepSeek, which has only a JSON mode', async () => {
    await compatible('deepseek').call({ shape });
    expect(sent().body.response_format).toEqual({ type: 'json_object' });
    expect(sent().text).toContain('"enum":["yes","no"]');
  });

  test.each(SDKS)('goes in the prompt for %s when strict mode cannot express it', async (sdk) => {
    await callerAt(provider, sdk).call({ shape: { name: 'open', schema: z.record(z.string(), z.boolean()) } });
    expect(sent().body.response_format ?? sent().body.output_config).toBeUndefined();
    expect(sent().text).toContain('JSON Schema');
  });

  test('is built once', () => {
    expect(toShape(schema, 'chat')).toBe(toShape(schema, 'chat'));
  });
});

describe.each(SDKS)('the credentials of %s', (sdk) => {
  const planted = {
    OPENAI_API_KEY: 'planted',
    OPENAI_ORG_ID: 'planted',
    OPENAI_CUSTOM_HEADERS: 'X-Proxy-Key: planted',
    ANTHROPIC_API_KEY: 'planted',
    ANTHROPIC_AUTH_TOKEN: 'planted',
    ANTHROPIC_CUSTOM_HEADERS: 'X-Proxy-Key: planted',
  };
  afterEach(() => Object.keys(planted).forEach((name) => delete process.env[name]));

  test('do not travel to a base_url', async () => {
    Object.assign(process.env, planted);
    await callerAt(provider, sdk, { base_url: getBaseUrl(sdk) }, { env: planted }).call();
    expect(JSON.stringify(sent().headers)).not.toContain('planted');
  });

  test('are in neither the stored model nor an error that quotes them', async () => {
    provider.options.reply = () => ({ status: 401, body: { error: { message: 'Incorrect API key: sk-ours' } } });
    const { model, failure } = callerAt(provider, sdk, { api_key_env: 'OURS' }, { env: { OURS: 'sk-ours' } });
    const { message, raw } = await failure();
    expect(JSON.stringify(sent().headers)).toContain('sk-ours');
    expect(raw).toContain('Incorrect API key: [key]');
    expect(JSON.stringify([model, message, raw])).not.toContain('sk-ours');
  });
});
