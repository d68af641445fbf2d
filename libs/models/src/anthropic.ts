import Anthropic, { APIConnectionError, APIError } from '@anthropic-ai/sdk';
import type { Answer, Model, Prompt } from '@tutorgauge/domain';
import { addContent, toLabel } from './content';
import { type Endpoint, isSelfHosted, splitAddress, withoutCustomHeaders } from './endpoint';
import { type Attempt, type Batches, BatchResult, predates, type Protocol, Rejection, SDK_OPTIONS } from './protocol';
import { toShape } from './shape';
import { clean, Speech } from './speech';
import { type MessagesUsage, messagesUsage } from './usage';
import { isDocument, readCompletion } from './whole-reply';

/** What a message says of itself, besides its content. */
type Ending = Partial<Pick<Anthropic.Message, 'model' | 'stop_reason' | 'stop_details'>> & { usage?: MessagesUsage };
type Request = Omit<Anthropic.MessageCreateParamsNonStreaming, 'stream'>;

function finish(speech: Speech, { model, stop_reason, stop_details, usage }: Ending): Answer {
  return speech.finish({
    reason: toLabel(stop_reason),
    category: toLabel(stop_details?.category),
    model: toLabel(model),
    usage: messagesUsage(usage),
  });
}

function readMessage(speech: Speech, message: Anthropic.Message): Answer {
  addContent(speech, message.content);
  return { ...finish(speech, message), first_token_ms: null };
}

/** The API refuses a blank block. */
function toTextBlocks(head: string, tail: string): Anthropic.TextBlockParam[] {
  if (!head.trim()) return [{ type: 'text', text: tail.trim() ? tail : '(empty)' }];
  const cached = { type: 'text', text: head, cache_control: { type: 'ephemeral' } } as const;
  return tail.trim() ? [cached, { type: 'text', text: tail }] : [cached];
}

function buildRequest(model: Model, prompt: Prompt): Request {
  const shape = prompt.shape && toShape(prompt.shape.schema, 'messages');
  const config = model.params?.['output_config'] as Anthropic.OutputConfig | undefined;
  const schema = config?.format === undefined && model.json_schema !== false ? shape?.strict : undefined;
  // A compatible server may ignore the schema.
  const instruction = shape && (!schema || isSelfHosted(model)) ? shape.instruction : '';
  const [head, tail] = prompt.once ? ['', prompt.head + prompt.tail] : [prompt.head, prompt.tail];
  return {
    ...model.params,
    output_config: schema ? { ...config, format: { type: 'json_schema', schema } } : config,
    model: model.id,
    max_tokens: model.max_output_tokens as number,
    system: prompt.system?.trim() ? clean(prompt.system) : undefined,
    messages: [{ role: 'user', content: toTextBlocks(clean(head), clean(tail + instruction)) }],
  };
}

async function send(client: Anthropic, model: Model, prompt: Prompt, attempt: Attempt): Promise<Answer> {
  const request = buildRequest(model, prompt);
  const speech = new Speech();
  const { signal } = attempt;
  const readWhole = async (response: Response): Promise<Answer> =>
    readMessage(speech, await readCompletion<Anthropic.Message>(response, 'content'));
  if (model.stream === false) return readWhole(await client.messages.create(request, { signal }).asResponse());

  const { data: events, response } = await client.messages
    .create({ ...request, stream: true }, { signal })
    .withResponse();
  if (await isDocument(response)) return readWhole(response);
  const ending: Ending = {};
  let tool: { type: 'tool_call'; name: string; arguments: string } | undefined;
  for await (const event of events) {
    attempt.onStart();
    if (event.type === 'message_start') Object.assign(ending, event.message);
    if (event.type === 'content_block_start') {
      const block = event.content_block;
      if ('input' in block) speech.addEvent((tool = { type: 'tool_call', name: block.name, arguments: '' }));
      else addContent(speech, block);
    }
    if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') speech.add(event.delta.text);
    if (event.type === 'content_block_delta' && event.delta.type === 'input_json_delta' && tool)
      tool.arguments += event.delta.partial_json;
    if (event.type === 'message_delta') {
      ending.stop_reason = event.delta.stop_reason ?? ending.stop_reason;
      ending.stop_details = event.delta.stop_details ?? ending.stop_details;
      // These counts are running totals, and null where they have not changed.
      ending.usage = {
        ...ending.usage,
        ...Object.fromEntries(Object.entries(event.usage ?? {}).filter(([, count]) => count !== null)),
      };
    }
  }
  return finish(speech, ending);
}

function createBatchApi({ messages: { batches } }: Anthropic, model: Model): Batches {
  return {
    async submit(_, requests, signal) {
      const items = requests.map(({ id, prompt }) => ({ custom_id: id, params: buildRequest(model, prompt) }));
      return (await batches.create({ requests: items }, { signal })).id;
    },

    // A batch here has no label, and shows its requests' ids only once it has ended. Until then, one of the right size
    // and age may be ours or a neighbour's.
    async find(sending, signal) {
      const ids = new Set(sending.requestIds);
      let isUndecided = false;
      for await (const batch of batches.list({ limit: 100 }, { signal })) {
        if (predates(Date.parse(batch.created_at), sending)) break;
        const { processing, succeeded, errored, canceled, expired } = batch.request_counts;
        if (processing + succeeded + errored + canceled + expired !== ids.size) continue;
        if (batch.processing_status !== 'ended') isUndecided = true;
        // With a newer one undecided, this may be an earlier sending of the same requests.
        else if (!isUndecided) {
          let matches = 0;
          for await (const { custom_id } of await batches.results(batch.id, {}, { signal })) {
            if (!ids.has(custom_id)) break;
            matches++;
          }
          signal.throwIfAborted();
          if (matches === ids.size) return { id: batch.id };
        }
      }
      return isUndecided ? 'undecided' : null;
    },

    async read(batchId, signal) {
      if ((await batches.retrieve(batchId, {}, { signal })).processing_status !== 'ended') return null;
      const ended = new BatchResult();
      for await (const { custom_id, result } of await batches.results(batchId, {}, { signal })) {
        if (result.type === 'succeeded') ended.addAnswer(custom_id, () => readMessage(new Speech(), result.message));
        if (result.type === 'errored')
          ended.rejections.set(custom_id, new Rejection(undefined, JSON.stringify(result.error)));
      }
      signal.throwIfAborted();
      return ended;
    },

    async cancel(batchId, signal) {
      await batches.cancel(batchId, {}, { signal });
    },
  };
}

/** Anthropic's Messages API. */
export function connect(model: Model, { address, key, keyEnv, headers, fetch }: Endpoint): Protocol {
  const client = new Anthropic({
    ...SDK_OPTIONS,
    ...splitAddress(address),
    fetch,
    // Always pass a key. Without one, the SDK would search this machine for credentials.
    ...(keyEnv === 'ANTHROPIC_AUTH_TOKEN' ? { authToken: key } : { apiKey: key ?? 'none' }),
    defaultHeaders: {
      ...(model.base_url && withoutCustomHeaders('ANTHROPIC_CUSTOM_HEADERS')),
      // A server that takes its key in another header may reject a dummy key beside it.
      ...(!key && model.headers && { 'x-api-key': null, authorization: null }),
      ...headers,
    },
    streamIdleTimeout: null,
  });
  return {
    send: (prompt, attempt) => send(client, model, prompt, attempt),
    batches: createBatchApi(client, model),
    rejectionIn(error) {
      if (error instanceof APIConnectionError || !(error instanceof APIError)) return undefined;
      const failure = error as APIError;
      return new Rejection(failure.status, JSON.stringify(failure.error ?? failure.message), failure.headers);
    },
  };
}
