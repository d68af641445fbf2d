import { jest } from '@jest/globals';
import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import { callerAt } from '../testing/caller';
import { startTutorServer } from '../testing/tutor-server';

let server;
beforeEach(async () => void (server = await startTutorServer()));
afterEach(() => server.close());

const caller = (stream, more = {}) => callerAt({ env: {}, tutorUrl: server.origin }, 'url', { stream, ...more });
const line = (frame) => (typeof frame === 'string' ? frame : JSON.stringify(frame));
const sse = (...frames) => frames.map((frame) => `data: ${line(frame)}\n\n`).join('');
const lines = (...frames) => frames.map(line).join('\n');
const chunk = (delta, finish_reason = null) => ({ choices: [{ delta, finish_reason }] });
const SSE = { format: 'sse', delta_path: 'delta' };

/** Three bytes at a time, which splits characters and line breaks. */
function serve(body, type = 'text/plain') {
  server.handle = async (_, response) => {
    response.setHeader('content-type', type);
    const bytes = Buffer.from(body);
    for (let at = 0; at < bytes.length; at += 3) await tick(response.write(bytes.subarray(at, at + 3)));
    response.end();
  };
}

test.each([
  ['events', SSE, sse({ delta: '为什么' }, { delta: ' 7×8?' }, '[DONE]')],
  ['events with CRLF and comments', SSE, ': hi\r\n\r\nid: 1\r\ndata: {"delta":\r\ndata: "为什么 7×8?"}\r\n\r\n'],
  ['events with no blank lines', SSE, 'data: {"delta":"为什么"}\ndata: {"delta":" 7×8?"}\n'],
  ['events of bare text', { format: 'sse' }, `${sse('为什么', ' ', '7', '×8?')}event: done\ndata: ok\n\n`],
  ['named reasoning', SSE, `event: thinking\n${sse({ delta: 'It is 56.' }, { delta: '为什么 7×8?' })}`],
  ['inline reasoning', SSE, sse({ delta: '<thi' }, { delta: 'nk>56</think>为什么 7×8?' })],
  ['a status', SSE, sse({ type: 'status', delta: 'Searching' }, { type: 'token', delta: '为什么 7×8?' })],
  ['a chosen kind', { ...SSE, event: 'b' }, sse({ type: 'a', delta: '56' }, { type: 'b', delta: '为什么 7×8?' })],
  [
    'the whole text at the end',
    SSE,
    sse({ delta: '为什么' }, { delta: ' 7×8?' }, { delta: '为什么 7×8?', done: true }),
  ],
  ['the text so far in each frame', SSE, sse({ delta: '为' }, { delta: '为什么' }, { delta: '为什么 7×8?' })],
  [
    'OpenAI chunks',
    { format: 'sse' },
    sse(chunk({ reasoning_content: '56' }), chunk({ content: '为什么 7×8?' }), chunk({}, 'stop')),
  ],
  [
    'typed parts',
    SSE,
    sse({
      delta: [
        { type: 'thinking', thinking: '56' },
        { type: 'text', text: '为什么 7×8?' },
      ],
    }),
  ],
  [
    "Vercel's events",
    SSE,
    sse(
      { type: 'start' },
      { type: 'reasoning-delta', delta: '56' },
      { type: 'text-delta', delta: '为什么 7×8?' },
      { type: 'finish' },
    ),
  ],
  [
    "Vercel's lines",
    undefined,
    lines('f:{"messageId":"a"}', 'g:"56"', '0:"为什么"', '0:" 7×8?"', 'd:{"finishReason":"stop"}'),
  ],
  ["Vercel's lines as text", { format: 'text' }, lines('0:"为什么"', '0:" 7×8?"')],
  ['JSON lines', { format: 'ndjson', delta_path: 'a.b' }, lines({ a: { b: '为什么' } }, { a: { b: ' 7×8?' } })],
  ['one JSON line', { format: 'ndjson', delta_path: 'a.b' }, lines({ a: { b: '为什么 7×8?' } })],
  ['plain text', { format: 'text' }, '为什么 7×8?'],
  ['a whole reply', SSE, '{"reply":"为什么 7×8?"}'],
])('a stream of %s gives the speech alone', async (_, stream, body) => {
  serve(body);
  expect((await caller(stream).call()).text).toBe('为什么 7×8?');
});

test.each([
  [SSE, sse({ text: 'Why?' }, '[DONE]'), 'no text at delta_path "delta"'],
  [SSE, sse({ type: 'a', delta: '56' }, { type: 'b', delta: 'Why?' }), 'Set stream.event'],
  [SSE, `${sse({ delta: 'Why' })}Something broke\n`, 'a line that is no frame'],
  [SSE, sse({ type: 'tool_call', name: 'draw' }, { text: 'Why?' }, '[DONE]'), 'no text at delta_path "delta"'],
  [{ format: 'sse' }, sse({ type: 'final', answer: 'Why?' }), 'no text in any of the usual fields'],
  [{ format: 'sse' }, sse({ content: '', chunk: 'Why?' }, '[DONE]'), 'no text in any of the usual fields'],
  [SSE, '<html>Sign in', 'a web page'],
  [SSE, '{"error":"down"}', 'an error'],
  [SSE, 'Why?', 'set stream.format to text'],
  [{ format: 'text' }, sse({ delta: 'Why?' }), 'format: sse'],
])('with %j, the body %j stops the run and says why', async (stream, body, words) => {
  serve(body);
  expect(await caller(stream).failure()).toMatchObject({ kind: 'setup', message: expect.stringContaining(words) });
});

test.each([
  ['within a frame', SSE, `${sse({ delta: 'Why' })}data: {"del`],
  ['within a character', { format: 'text' }, Buffer.from('为').subarray(0, 2)],
  ['before its first frame', SSE, ''],
  ['with no finish reason', { format: 'sse' }, sse(chunk({ content: 'Why' }))],
  ['before it is done', { format: 'ndjson' }, lines({ response: 'Wh', done: false }, { response: 'y', done: false })],
  ['in an error frame', SSE, sse({ delta: 'Why' }, { error: { message: 'down' } }, '[DONE]')],
  ['in an error event', { format: 'sse' }, `${sse('Why')}event: error\ndata: down\n\n`],
  ["in Vercel's error", undefined, lines('0:"Why"', '3:"down"', '')],
])('a stream that ends %s is tried again, and never scored', async (_, stream, body) => {
  serve(body);
  expect((await caller(stream).failure()).kind).toBe('failed');
  expect(server.requests).toHaveLength(7);
});

test.each([
  [{ text: '', stop: 'complete' }, sse({ type: 'start' }, { type: 'finish-step' }, { type: 'finish' })],
  [{ text: 'No.', stop: 'refused' }, sse(chunk({ content: null, refusal: 'No.' }), chunk({}, 'stop'))],
  [
    { blocked: 'bio' },
    sse({ type: 'message_delta', delta: { stop_reason: 'refusal', stop_details: { category: 'bio' } } }),
  ],
])('a stream with no ordinary text gives %j', async (expected, body) => {
  serve(body);
  expect(await caller({ format: 'sse' }).call()).toMatchObject(expected);
});

test('once a tutor has closed a stream, one that it leaves open in the next ten minutes was cut', async () => {
  const { call, failure } = caller(SSE);
  serve(sse({ delta: 'Why?' }, '[DONE]'));
  await call();
  serve(sse({ delta: 'Wh' }));
  expect((await failure()).message).toContain('broke off');
  const later = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 11 * 60_000);
  expect((await call().finally(() => later.mockRestore())).text).toBe('Wh');
});

test.each([
  [
    sse(
      chunk({ tool_calls: [{ index: 0, function: { name: 'draw', arguments: '{"to"' } }] }),
      chunk({ tool_calls: [{ index: 0, function: { arguments: ':8}' } }] }, 'tool_calls'),
    ),
  ],
  [
    sse(
      { type: 'tool-input-delta', delta: '{"to' },
      { type: 'tool-input-available', toolName: 'draw', input: { to: 8 } },
      '[DONE]',
    ),
  ],
  [
    sse(
      { type: 'response.output_item.done', item: { type: 'function_call', name: 'draw', arguments: '{"to":8}' } },
      { type: 'response.completed' },
    ),
  ],
  [lines('9:{"toolName":"draw","args":{"to":8}}', 'a:{"result":"secret"}', 'd:{}')],
  [
    sse(
      { type: 'content_block_start', index: 0, content_block: { type: 'tool_use', name: 'draw', input: {} } },
      { type: 'content_block_delta', index: 0, delta: { type: 'input_json_delta', partial_json: '{"to":8}' } },
      { type: 'message_stop' },
    ),
  ],
])('a streamed tool call is an event (%#)', async (body) => {
  serve(body);
  expect(await caller({ format: 'sse' }).call()).toMatchObject({
    text: '',
    events: [{ type: 'tool_call', name: 'draw', arguments: '{"to":8}' }],
  });
});

test('reading ends at the last frame, and the first token is timed apart', async () => {
  server.handle = async (_, response) => {
    response.write(sse({ delta: 'Why' }));
    await sleep(100);
    response.write(sse({ delta: '?' }, '[DONE]'));
  };
  const { text, first_token_ms, total_ms } = await caller(SSE).call();
  expect(text).toBe('Why?');
  expect(first_token_ms).toBeLessThan(total_ms!);
});

test('a stream is bounded in time and size', async () => {
  server.handle = (_, response) => response.write(sse({ delta: 'Why' }));
  expect((await caller(SSE, { timeout_seconds: 0.05 }).failure()).message).toContain('did not finish');
  server.handle = (_, response) => response.write(`data: ${'x'.repeat(4_000_001)}`);
  expect((await caller(SSE).failure()).message).toContain('more than 4 MB');
});
