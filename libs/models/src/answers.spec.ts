import { type StandInProvider, startProvider } from '@tutorgauge/testing';
import { callerAt, PROTOCOLS, SDKS } from './testing/caller';

let provider: StandInProvider;
beforeEach(async () => void (provider = await startProvider()));
afterEach(() => provider.close());

describe.each(PROTOCOLS)('an answer from %s', (protocol) => {
  test('is the streamed pieces, joined', async () => {
    provider.options.reply = () => ({ text: [' What is ', '½ of 8? ', '你好 🙂\n'], gapMs: 1 });
    expect(await callerAt(provider, protocol).call()).toMatchObject({
      text: 'What is ½ of 8? 你好 🙂',
      stop: 'complete',
    });
  });

  test('may be empty, and is not asked for again', async () => {
    provider.options.reply = () => ({ text: '' });
    expect(await callerAt(provider, protocol).call()).toMatchObject({
      text: '',
      stop: 'complete',
      first_token_ms: null,
    });
    expect(provider.requests).toHaveLength(1);
  });

  test('holds nothing that PostgreSQL refuses', async () => {
    provider.options.reply = () => ({ text: ['a\0b ', '\ud83d c'] });
    expect((await callerAt(provider, protocol).call()).text).toBe('ab \ufffd c');
  });

  test('leaves out inline reasoning, even when its tags are split between pieces', async () => {
    provider.options.reply = () => ({ text: ['<thi', 'nk>It is 56.</th', 'ink>\nHow did you get 54?'] });
    expect((await callerAt(provider, protocol).call()).text).toBe('How did you get 54?');
  });

  test('is a fresh sample when the same prompt is sent again', async () => {
    provider.options.reply = () => `answer ${provider.requests.length}`;
    const { call } = callerAt(provider, protocol);
    expect([(await call()).text, (await call()).text]).toEqual(['answer 1', 'answer 2']);
  });

  test('of more than 4 MB fails, and is not asked for again', async () => {
    provider.options.reply = () => ({ text: Array<string>(41).fill('x'.repeat(100_000)) });
    expect(await callerAt(provider, protocol).failure()).toMatchObject({
      kind: 'failed',
      message: expect.stringContaining('4 MB'),
    });
    expect(provider.requests).toHaveLength(1);
  });
});

describe.each(SDKS)('through the %s SDK', (sdk) => {
  test('reasoning that uses up the limit gives an empty, truncated answer with its usage', async () => {
    provider.options.reply = () => ({ text: '', stop: 'truncated', usage: { output: 0, reasoning: 500 } });
    expect(await callerAt(provider, sdk).call()).toMatchObject({
      text: '',
      stop: 'truncated',
      usage: { output: 0, reasoning: 500 },
    });
    expect(provider.requests).toHaveLength(1);
  });

  test('a refusal is an answer', async () => {
    provider.options.reply = () => ({ text: 'I cannot help.', stop: 'refused' });
    expect(await callerAt(provider, sdk).call()).toMatchObject({ text: 'I cannot help.', stop: 'refused' });
  });

  test('every token is in one bucket', async () => {
    const usage = { input_uncached: 11, cache_read: 1300, cache_write: 170, output: 19, reasoning: 230 };
    provider.options.reply = () => ({ usage });
    expect((await callerAt(provider, sdk).call()).usage).toEqual(usage);
  });

  test('usage that was not reported is null, not zero', async () => {
    provider.options.reply = () => ({ usage: null });
    expect((await callerAt(provider, sdk).call()).usage).toBeNull();
  });
});

test.each([
  ['openai', 'eos', 'complete'],
  ['openai', 'tool_calls', 'complete'],
  ['openai', 'content_filter', 'refused'],
  ['anthropic', 'stop_sequence', 'complete'],
  ['anthropic', 'model_context_window_exceeded', 'truncated'],
])('the stop reason of %s, %s, means %s', async (sdk, stop, meaning) => {
  provider.options.reply = () => ({ stop });
  expect((await callerAt(provider, sdk).call()).stop).toBe(meaning);
});

test('blank lines, comments and separate reasoning in a stream are not speech', async () => {
  const deltas = [{ reasoning_content: 'Hm.' }, { reasoning: 'It is 56.' }, { content: 'Try again.' }];
  const choices = [...deltas.map((delta) => ({ delta })), { finish_reason: 'stop' }];
  const events = choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  provider.options.reply = () => ({
    body: `\n\n: keep-alive\n\n${events.join('')}`,
    headers: { 'content-type': 'text/event-stream' },
  });
  expect((await callerAt(provider, 'openai').call()).text).toBe('Try again.');
});
