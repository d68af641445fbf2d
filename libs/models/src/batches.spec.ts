import { type StandInProvider, startProvider } from '@tutorgauge/testing';
import { z } from 'zod';
import { UndecidedBatchError, UnsureBatchError } from './call-error';
import { callerAt, inTurn, SDKS } from './testing/caller';

let provider: StandInProvider;
beforeEach(async () => void (provider = await startProvider()));
afterEach(() => provider.close());

const REQUESTS = ['a', 'b', 'c'].map((id) => ({ id, prompt: { head: id, tail: '' } }));

describe.each(SDKS)('a batch at %s', (sdk) => {
  const submit = (requests = REQUESTS) => {
    const { models, model } = callerAt(provider, sdk);
    return models.submitBatch(model, requests);
  };
  // Each read is by a new instance, as after a restart.
  const read = (id: string) => {
    const { models, model } = callerAt(provider, sdk);
    return models.readBatch(model, id).then((result) => result && result.answers);
  };

  test('is found again by its id, and its answers are joined on theirs', async () => {
    const usage = { input_uncached: 5, cache_read: 70, cache_write: 3, output: 2, reasoning: 9 };
    provider.options.holdBatches = true;
    provider.options.reply = ({ text }) => ({ text: `<think>Hm.</think>To ${text}\0`, usage });
    const id = await submit();
    expect(await read(id)).toBeNull();
    await provider.batches[0]!.end();

    const answer = (text: string) => ({
      text,
      stop: 'complete',
      usage,
      first_token_ms: null,
      total_ms: null,
      answered_by: 'test-model',
    });
    const answers = { a: answer('To a'), b: answer('To b'), c: answer('To c') };
    expect(Object.fromEntries((await read(id))!)).toEqual(answers);
    expect(Object.fromEntries((await read(id))!)).toEqual(answers);
    expect(provider.batches).toHaveLength(1);
  });

  test('that expires keeps what it answered, without what failed', async () => {
    provider.options.holdBatches = true;
    provider.options.reply = ({ text }) => (text === 'a' ? { status: 500 } : { stop: 'truncated' });
    const id = await submit();
    await provider.batches[0]!.end(2);
    expect([...(await read(id))!]).toMatchObject([['b', { stop: 'truncated' }]]);
  });

  test('asks what a single call asks, without streaming', async () => {
    const { models, model } = callerAt(provider, sdk);
    const prompt = { head: 'a', tail: 'b', shape: { name: 'verdict', schema: z.object({ ok: z.boolean() }) } };
    await models.call(model, prompt, { owner: 'job' });
    await models.submitBatch(model, [{ id: 'a', prompt }]);
    const { stream, stream_options, ...single } = provider.requests[0]!.body;
    expect(provider.requests[1]!.body).toEqual(single);
  });

  test('can be cancelled, and one that is gone has no answers', async () => {
    provider.options.holdBatches = true;
    const { models, model } = callerAt(provider, sdk);
    await models.cancelBatch(model, await submit());
    expect(provider.batches[0]!.state).toBe('cancelled');
    await models.cancelBatch(model, 'batch_gone');
    expect((await read('batch_gone'))?.size).toBe(0);
  });

  test.each([true, false])('is made once after a 504, if the provider had accepted it: %s', async (accepted) => {
    const neighbour = await submit(REQUESTS.map((request) => ({ ...request, id: `other-${request.id}` })));
    provider.options.failSending = inTurn({ status: 504, accepted });
    const id = await submit();
    expect(provider.batches.map((batch) => batch.id)).toEqual([neighbour, id]);
    await Promise.all([neighbour, id].map(read));
    // Only the answers are left.
    expect([...provider.files.keys()].sort()).toEqual([neighbour, id]);
  });

  test('that fails for good says whether the provider may have it, and leaves no prompts if not', async () => {
    provider.options.failSending = () => ({ status: 401, accepted: false });
    await expect(submit()).rejects.not.toBeInstanceOf(UnsureBatchError);
    expect(provider.files.size).toBe(0);
    provider.options.failSending = () => ({ status: 504, accepted: false });
    await expect(submit()).rejects.toBeInstanceOf(UnsureBatchError);
  });

  test.each([[[]], [['a', 'a']], [['a:b']]])('with the ids %j is refused before it is sent', async (ids) => {
    await expect(submit(ids.map((id) => ({ ...REQUESTS[0]!, id })))).rejects.toThrow('distinct ids');
    expect(provider.batches).toEqual([]);
  });
});

test("Anthropic's batch that met a 504 is not sent again while it runs, and is found when it has ended", async () => {
  Object.assign(provider.options, { holdBatches: true, failSending: inTurn({ status: 504, accepted: true }) });
  const { models, model } = callerAt(provider, 'anthropic');
  const sending = { key: 'key', since: new Date(), requestIds: ['a', 'b', 'c'] };
  await expect(models.submitBatch(model, REQUESTS, 'key')).rejects.toBeInstanceOf(UndecidedBatchError);
  expect(await models.findBatch(model, sending)).toBe('undecided');
  await provider.batches[0]!.end();
  expect(await models.findBatch(model, sending)).toEqual({ id: 'batch_1' });
  expect(provider.batches).toHaveLength(1);
});

test('the prompts are deleted from OpenAI once their batch is read', async () => {
  const { models, model } = callerAt(provider, 'openai');
  const id = await models.submitBatch(model, REQUESTS);
  expect(provider.files.has('file-1')).toBe(true);
  await models.readBatch(model, id);
  expect(provider.files.has('file-1')).toBe(false);
});

test('a model without a batch API says so', async () => {
  const { models, model } = callerAt(provider, 'openai', { base_url: `${provider.url}/v1` });
  await expect(models.submitBatch(model, REQUESTS)).rejects.toThrow('has no batch API');
});
