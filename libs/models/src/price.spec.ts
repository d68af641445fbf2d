import { resolveModel } from './entry';
import { computeCost, findPrice } from './price';
import { chatUsage, messagesUsage } from './usage';

const NONE = { input_uncached: 0, cache_read: 0, cache_write: 0, output: 0, reasoning: 0 };
const USAGE = { input_uncached: 1000, cache_read: 10_000, cache_write: 2000, output: 300, reasoning: 700 };
const own = (entry: object) => resolveModel('own', { own: entry });

describe('usage', () => {
  test.each([
    ['OpenAI', { prompt_tokens_details: { cached_tokens: 80 } }, { input_uncached: 20, cache_read: 80, output: 30 }],
    ['DeepSeek', { prompt_cache_hit_tokens: 64 }, { input_uncached: 36, cache_read: 64, output: 30 }],
    ['Gemini', { total_tokens: 190 }, { input_uncached: 100, output: 30, reasoning: 60 }],
    ['a server that miscounts', { cached_tokens: 900 }, { cache_read: 100, output: 30 }],
  ])('from %s is counted once', (_, reported, buckets) => {
    expect(chatUsage({ prompt_tokens: 100, completion_tokens: 30, ...reported })).toEqual({ ...NONE, ...buckets });
  });

  test('from Anthropic has its cached tokens on top of the input', () => {
    const usage = messagesUsage({ input_tokens: 100, cache_read_input_tokens: 80, output_tokens: 30 });
    expect(usage).toEqual({ ...NONE, input_uncached: 100, cache_read: 80, output: 30 });
  });
});

test.each([
  ['gpt-4o', { input: 2.5, cache_read: 1.25, output: 10 }],
  ['claude-haiku-4-5', { input: 1, cache_read: 0.1, cache_write: 1.25, output: 5 }],
  ['gemini-2.5-pro', { input: 1.25, output: 10 }],
])('%s has its list price', (name, price) => {
  expect(findPrice(resolveModel(name))).toMatchObject(price);
});

test('each bucket is charged at its own price, and a batch at half', () => {
  const haiku = resolveModel('claude-haiku-4-5');
  expect(computeCost(haiku, USAGE)).toBeCloseTo(0.001 + 0.001 + 0.0025 + 0.005, 10);
  expect(computeCost(haiku, USAGE, { batch: true })).toBeCloseTo(0.00475, 10);
});

test('a long prompt, cached or not, moves the whole call to the dearer tier', () => {
  const gemini = resolveModel('gemini-2.5-pro');
  expect(computeCost(gemini, { ...NONE, input_uncached: 300_000, output: 1000 })).toBeCloseTo(0.75 + 0.015, 10);
  const cached = { ...NONE, cache_read: 300_000 };
  expect(computeCost(gemini, { ...cached, output: 1000 })! - computeCost(gemini, cached)!).toBeCloseTo(0.015, 10);
});

test('a given price wins, and its cache prices default to the input price', () => {
  expect(computeCost(own({ model: 'gpt-4o', price: { input: 2, output: 8 } }), USAGE)).toBeCloseTo(0.026 + 0.008, 10);
});

test('built-in parts, people and url tutors are free, with or without usage', () => {
  const free = [resolveModel('builtin/rules'), resolveModel('human'), own({ url: 'http://127.0.0.1/reply' })];
  for (const model of free) expect([computeCost(model, null), computeCost(model, USAGE)]).toEqual([0, 0]);
});

test('an unknown cost is null, never zero', () => {
  expect(computeCost(resolveModel('openai/our-own'), USAGE)).toBeNull();
  expect(computeCost(resolveModel('ollama/llama3'), USAGE)).toBeNull();
  expect(computeCost(own({ model: 'gpt-4o', base_url: 'http://127.0.0.1/v1' }), USAGE)).toBeNull();
  expect(computeCost(resolveModel('gpt-4o'), null)).toBeNull();
});
