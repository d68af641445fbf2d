import { InputError } from '@tutorgauge/domain';
import { findAddress, missingKey } from './endpoint';
import { ModelEntry, resolveModel } from './entry';

const url = 'http://127.0.0.1/reply';

test.each([
  ['claude-opus-4-8', 'anthropic', 'claude-opus-4-8', 16_000],
  ['gpt-5.5', 'openai', 'gpt-5.5', 16_000],
  ['gemini-2.5-pro', 'gemini', 'gemini-2.5-pro', 16_000],
  ['OpenRouter/meta-llama/llama-4:free', 'openrouter', 'meta-llama/llama-4:free', 16_000],
  ['ollama/qwen3:8b', 'ollama', 'qwen3:8b', undefined],
  ['human', 'builtin', 'human', undefined],
])('%s names a model', (name, provider, id, max_output_tokens) => {
  expect(resolveModel(name)).toEqual({ name, provider, id, max_output_tokens });
});

test.each(['llama3', 'acme/model', 'openai/', 'url/x', 'openai/a b', 'constructor'])('%s does not', (name) => {
  expect(() => resolveModel(name)).toThrow(InputError);
  expect(() => resolveModel(name)).toThrow('Write provider/name');
});

test.each([
  [{}, 'either model'],
  [{ model: 'gpt-5', url }, 'not both'],
  [{ url, params: { temperature: 0 } }, 'only to an entry with model'],
  [{ model: 'gpt-5', reply_path: 'text' }, 'only to an entry with url'],
  [{ model: 'gpt-5', params: { stream: false } }, 'set by Tutorgauge'],
  [{ url, body: { history: '{{mesages}}' } }, '{{mesages}} is not known'],
  [{ url, body: { history: { '{ messages }': null } } }, 'in quotes'],
  [{ url, api_key_env: 'sk-abc123' }, 'not the key itself'],
  [{ url, api_key: 'sk-abc123' }, 'Unrecognized key'],
  [{ url: 'http://me:secret@127.0.0.1/reply' }, 'must not hold a user name or password'],
])('the entry %j is refused', (entry, reason) => {
  expect(ModelEntry.safeParse(entry).error?.issues[0]?.message).toContain(reason);
});

test('a missing or mangled key is found without a call', () => {
  const gemini = resolveModel('gemini-2.5-pro');
  expect(missingKey(gemini, { GEMINI_API_KEY: ' ' })).toContain('Set the environment variable GEMINI_API_KEY');
  expect(missingKey(gemini, { GEMINI_API_KEY: 'ab\ncd' })).toContain('line break');
  expect(missingKey(gemini, { GOOGLE_API_KEY: 'abcd\n' })).toBeUndefined();
});

test("a server of one's own needs no key unless one is named", () => {
  const local = { model: 'openai/qwen3', base_url: url };
  expect(missingKey(resolveModel('ollama/qwen3'), {})).toBeUndefined();
  expect(missingKey(resolveModel('local', { local }), {})).toBeUndefined();
  expect(missingKey(resolveModel('local', { local: { ...local, api_key_env: 'OURS' } }), {})).toContain('OURS');
});

test('the address that is shown has no query, which may hold a token', () => {
  expect(findAddress(resolveModel('ours', { ours: { url: `${url}?token=secret` } }), {})).toBe(url);
});
