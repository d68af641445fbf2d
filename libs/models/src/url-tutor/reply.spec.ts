import type { Prompt } from '@tutorgauge/domain';
import { type Reply, type StandInProvider, startProvider } from '@tutorgauge/testing';
import { z } from 'zod';
import { callerAt, inTurn } from '../testing/caller';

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
  [{ message: 'Why?', status: 'ok', session_id: 'a' }, undefined, 'Why?'],
  [{ reply: 'Ok', error: null, errors: [] }, undefined, 'Ok'],
  [{ code: 0, message: 'success', data: { reply: 'Why?' } }, 'data.reply', 'Why?'],
  [
    {
      content: [
        { type: 'thinking', thinking: 'It is 25.' },
        { type: 'text', text: 'Why?' },
      ],
    },
    undefined,
    'Why?',
  ],
  ['data: 3, 5, 7. What is the mean?', undefined, 'data: 3, 5, 7. What is the mean?'],
  ['2:3 is a ratio.', undefined, '2:3 is a ratio.'],
  ['Error: you added the denominators.', undefined, 'Error: you added the denominators.'],
  ['<p>Why?</p>', undefined, '<p>Why?</p>'],
  ['{1, 2}\n{3}', undefined, '{1, 2}\n{3}'],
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
  [{ code: 0, message: 'success', data: { reply: 'Why?' } }, undefined, 'holds the text, perhaps data.reply.'],
  [{ message: 'Here you are', result: { text: 'Why?' } }, undefined, 'perhaps result.text'],
  [{ response: 'ok', data: { answer: 'Why?' } }, undefined, 'perhaps data.answer'],
  [{ message: 'OK' }, undefined, 'Set reply_path'],
  [{ content: '', speech: 'Why?' }, undefined, 'Set reply_path'],
  [{ tool_calls: [{ name: 'draw' }], speech: 'Why?' }, undefined, 'Set reply_path'],
  [{ content: [{ type: 'markdown', value: 'Why?' }, { type: 'image' }] }, undefined, 'Set reply_path'],
  [{ choices: [{ message: { content: 'Wh' }, finish_reason: 'error' }] }, undefined, 'an error and no text'],
  [{ status: 'queued', message: 'We are on it' }, undefined, 'Set reply_path'],
  [{ code: 1001, message: 'Quota is spent' }, undefined, 'Set reply_path'],
  ['[{"recipient_id":"a","text":"Why?"}]', undefined, 'Set reply_path'],
  [{ success: false, message: 'Model down' }, 'message', 'an error and no text'],
  [{ status: 'error', text: 'Model down' }, undefined, 'an error and no text'],
  [{ statusCode: 500, message: 'Oops' }, undefined, 'an error and no text'],
  [{ reply: 'Sorry, try later.', error: 'timeout' }, undefined, 'an error and no text'],
  [{ data: { reply: null }, errors: [{ message: 'No' }] }, 'data.reply', 'an error and no text'],
  ['502 Bad Gateway', undefined, 'an error and no text'],
  ['TypeError: x is not a function', undefined, 'an error and no text'],
  ['<!-- app -->\n<html>', undefined, 'a web page'],
  ['<h1>503 Service Unavailable</h1>', 'reply', 'a web page'],
  ['data: {"text":"Why"}\n\n', undefined, 'stream: { format: sse'],
  ['data: {"text":"Why"}', 'text', 'stream: { format: sse'],
  [': hello\n\nevent: token\ndata: Why\n\n', undefined, 'stream: { format: sse'],
  ['data: Why\n\n', undefined, 'stream: { format: sse'],
  [{ reply: 'data: {"text":"Why"}\n\n' }, undefined, 'stream: { format: sse'],
  ['{"text":"Why"}\n{"text":"?"}\n', undefined, 'stream: { format: ndjson'],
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

const draw = { type: 'tool_call', name: 'draw', arguments: '{"to":8}' };
test.each<[unknown, string, object[]]>([
  [
    { choices: [{ message: { content: null, tool_calls: [{ function: { name: 'draw', arguments: '{"to":8}' } }] } }] },
    '',
    [draw],
  ],
  [{ tool_calls: [{ name: 'draw', args: { to: 8 } }] }, '', [draw]],
  [{ reply: null, reasoning: 'A picture helps.', tool_calls: [{ name: 'draw', args: { to: 8 } }] }, '', [draw]],
  [
    {
      output: [
        { type: 'reasoning', summary: [] },
        { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Look.' }] },
        { type: 'function_call', name: 'draw', arguments: '{"to":8}' },
      ],
    },
    'Look.',
    [draw],
  ],
  [
    {
      content: [
        { type: 'text', text: 'Look.' },
        { type: 'tool_use', name: 'draw', input: { to: 8 } },
      ],
    },
    'Look.',
    [draw],
  ],
  [
    { reply: 'Look.', images: [{ url: 'https://a.test/1.png', alt: 'A line' }] },
    'Look.',
    [{ type: 'image', description: 'A line' }],
  ],
  [{ reply: 'Look. ![A line](data:image/png;base64,AAAA)' }, 'Look.', [{ type: 'image', description: 'A line' }]],
  [
    { tool_calls: [{ name: 'show', args: { png: 'A'.repeat(9000) } }] },
    '',
    [{ type: 'tool_call', name: 'show', arguments: '{"png":"…"}' }],
  ],
])('tool calls and images become events, without their bytes (%#)', async (body, text, events) => {
  provider.options.reply = () => ({ body });
  const answer = await callerAt(provider, 'url').call();
  expect([answer.text, answer.events]).toEqual([text, events]);
});

const hate = { hate: { filtered: true, severity: 'high' } };
test.each<[unknown, string]>([
  [{ choices: [{ message: {}, finish_reason: 'content_filter' }] }, 'content_filter'],
  [{ choices: [{ finish_reason: 'content_filter', content_filter_results: hate }] }, 'hate'],
  [{ choices: [{ message: { content: '' }, finish_reason: 'stop', native_finish_reason: 'SAFETY' }] }, 'SAFETY'],
  [{ content: [], stop_reason: 'refusal', stop_details: { category: 'bio' } }, 'bio'],
  [{ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }, 'PROHIBITED_CONTENT'],
  [{ output: [], status: 'incomplete', incomplete_details: { reason: 'content_filter' } }, 'content_filter'],
])('the block %j, which a tutor passes on, keeps its category', async (body, blocked) => {
  provider.options.reply = () => ({ body });
  expect(await callerAt(provider, 'url').call()).toMatchObject({ blocked });
});

test.each([
  { choices: [{ message: { content: null, refusal: 'I will not.' }, finish_reason: 'stop' }] },
  { content: [{ type: 'text', text: 'I will not.' }], stop_reason: 'refusal' },
])('the refusal %j is an answer, and is marked', async (body) => {
  provider.options.reply = () => ({ body });
  const { text, stop, blocked } = await callerAt(provider, 'url').call();
  expect([text, stop, blocked]).toEqual(['I will not.', 'refused', undefined]);
});
