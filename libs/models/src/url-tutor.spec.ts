import type { Prompt } from '@tutorgauge/domain';
import { type Reply, type StandInProvider, startProvider } from '@tutorgauge/testing';
import { z } from 'zod';
import { callerAt, inTurn } from './testing/caller';

let provider: StandInProvider;
beforeEach(async () => void (provider = await startProvider()));
afterEach(() => provider.close());

const chat: NonNullable<Prompt['chat']> = {
  instructions: 'Be kind.',
  context: 'Grade 3',
  messages: [
    { role: 'user', content: 'hi' },
    { role: 'assistant', content: 'What is 7 times 8?' },
    { role: 'user', content: '"54" {{trial_id}} $&\n' },
  ],
};

test('a tutor is sent the whole conversation, its trial and its key', async () => {
  await callerAt(provider, 'url', { api_key_env: 'TUTOR_KEY' }, { env: { TUTOR_KEY: 'ours' } }).call({ chat });
  expect(provider.requests[0]!.body).toEqual({ ...chat, trial_id: 'trial-1' });
  expect(provider.requests[0]!.headers.authorization).toBe('Bearer ours');
});

test("a body template keeps JSON types, and a student's text stays text", async () => {
  const body = { input: { history: '{{ messages }}' }, said: ['{{context}}: {{last_message}}'], level: 3 };
  await callerAt(provider, 'url', { body }).call({ chat });
  expect(provider.requests[0]!.body).toEqual({
    input: { history: chat.messages },
    said: ['Grade 3: "54" {{trial_id}} $&\n'],
    level: 3,
  });
});

test.each<[unknown, string | undefined, string]>([
  ['Why?', undefined, 'Why?'],
  ['56', undefined, '56'],
  ['\ufeff{"reply":"Why?"}', undefined, 'Why?'],
  [{ text: 'Why?', message: 'ok' }, undefined, 'Why?'],
  [{ reply: ['Good.', 'Why?'] }, undefined, 'Good.\nWhy?'],
  [{ choices: [{ message: { content: 'Why?' } }] }, undefined, 'Why?'],
  [{ message: 'Why?' }, undefined, 'Why?'],
  [{ reply: null }, undefined, ''],
  [{ reply: '', message: 'success' }, undefined, ''],
  [{ data: { text: 'Why?' }, reply: 'no' }, 'data.text', 'Why?'],
  [{ turns: [{ text: 'Hi' }, { text: 'Why?' }] }, '$.turns[-1].text', 'Why?'],
])('the reply %j, with reply_path %s, says %j', async (body, reply_path, text) => {
  provider.options.reply = () => ({ body });
  expect((await callerAt(provider, 'url', { reply_path }).call()).text).toBe(text);
});

test.each<[unknown, string | undefined, string]>([
  [{ data: { text: 'Why?' } }, undefined, 'Set reply_path'],
  [{ reply: 'Why?' }, 'data.text', 'no text at reply_path "data.text"'],
  [{ reply: null, error: 'model down' }, undefined, 'an error and no text'],
  [{ error: true, message: 'Model down' }, undefined, 'an error and no text'],
  ['<!DOCTYPE html><p>Sign in', undefined, 'a web page'],
])('the reply %j, with reply_path %s, is never scored', async (body, reply_path, words) => {
  provider.options.reply = () => ({ body });
  expect(await callerAt(provider, 'url', { reply_path }).failure()).toMatchObject({
    kind: 'setup',
    message: expect.stringContaining(words),
    raw: typeof body === 'string' ? body : JSON.stringify(body),
  });
});

test('an unreadable reply fails only its own call once the tutor has answered', async () => {
  provider.options.reply = inTurn<Reply>({}, { body: {} });
  const { call, failure } = callerAt(provider, 'url');
  await call();
  expect((await failure()).kind).toBe('failed');
});

test('JSON that was asked for is the answer itself', async () => {
  provider.options.reply = () => ({ body: { diagnosis: 'slip', content: 'Check it.' } });
  const shape = { name: 'reply', schema: z.object({ diagnosis: z.string(), content: z.string() }) };
  expect((await callerAt(provider, 'url').call({ shape })).text).toBe('{"diagnosis":"slip","content":"Check it."}');
});

test('a tutor may report its usage', async () => {
  provider.options.reply = () => ({ body: { reply: 'Why?', usage: { input_tokens: 40, output_tokens: 2 } } });
  expect((await callerAt(provider, 'url').call()).usage).toMatchObject({ input_uncached: 40, output: 2 });
});
