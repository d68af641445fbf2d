import Anthropic, { APIConnectionError, APIError } from '@anthropic-ai/sdk';
import type { Answer, Model, Prompt } from '@tutorgauge/domain';
import { type Endpoint, isSelfHosted, withoutCustomHeaders } from './endpoint';
import { type Attempt, type Batches, expectStream, type Protocol, Rejection, SDK_OPTIONS } from './protocol';
import { toShape } from './shape';
import { clean, Speech, untimedAnswer } from './speech';
import { type MessagesUsage, messagesUsage } from './usage';

type Request = Omit<Anthropic.MessageCreateParamsNonStreaming, 'stream'>;

function toStopReason(reason: string | null | undefined): Answer['stop'] | undefined {
  if (!reason) return undefined;
  if (reason === 'refusal') return 'refused';
  return reason === 'max_tokens' || reason === 'model_context_window_exceeded' ? 'truncated' : 'complete';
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
  const schema = config?.format === undefined ? shape?.strict : undefined;
  // A compatible server may ignore the schema.
  const instruction = shape && (!schema || isSelfHosted(model)) ? shape.instruction : '';
  return {
    ...model.params,
    output_config: schema ? { ...config, format: { type: 'json_schema', schema } } : config,
    model: model.id,
    max_tokens: model.max_output_tokens as number,
    system: prompt.system?.trim() ? clean(prompt.system) : undefined,
    messages: [{ role: 'user', content: toTextBlocks(clean(prompt.head), clean(prompt.tail + instruction)) }],
  };
}

async function send(client: Anthropic, model: Model, prompt: Prompt, attempt: Attempt): Promise<Answer> {
  const request = buildRequest(model, prompt);
  const speech = new Speech();
  const { data: events, response } = await client.messages
    .create({ ...request, stream: true }, { signal: attempt.signal })
    .withResponse();
  expectStream(response);

  let reason: string | null | undefined;
  let usage: MessagesUsage = {};
  for await (const event of events) {
    attempt.onStart();
    if (event.type === 'message_start') usage = event.message.usage;
    if (event.type === 'content_block_start' && event.content_block.type === 'text')
      speech.add(event.content_block.text);
    if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') speech.add(event.delta.text);
    if (event.type === 'message_delta') {
      reason = event.delta.stop_reason ?? reason;
      // These counts are running totals, and null where they have not changed.
      usage = {
        ...usage,
        ...Object.fromEntries(Object.entries(event.usage ?? {}).filter(([, count]) => count !== null)),
      };
    }
  }
  return speech.finish(toStopReason(reason), messagesUsage(usage));
}

function createBatchApi({ messages: { batches } }: Anthropic, model: Model): Batches {
  return {
    async submit(requests, signal) {
      const items = requests.map(({ id, prompt }) => ({ custom_id: id, params: buildRequest(model, prompt) }));
      return (await batches.create({ requests: items }, { signal })).id;
    },

    async read(batchId, signal) {
      if ((await batches.retrieve(batchId, {}, { signal })).processing_status !== 'ended') return null;
      const answers = new Map<string, Answer>();
      for await (const { custom_id, result } of await batches.results(batchId, {}, { signal })) {
        if (result.type !== 'succeeded') continue;
        const { content, stop_reason, usage } = result.message;
        const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
        const stop = toStopReason(stop_reason);
        if (stop) answers.set(custom_id, untimedAnswer(text, stop, messagesUsage(usage)));
      }
      signal.throwIfAborted();
      return answers;
    },

    async cancel(batchId, signal) {
      await batches.cancel(batchId, {}, { signal });
    },
  };
}

/** Anthropic's Messages API. */
export function connect(model: Model, { address, key, keyEnv }: Endpoint): Protocol {
  const client = new Anthropic({
    ...SDK_OPTIONS,
    baseURL: address,
    // Always pass a key. Without one, the SDK would search this machine for credentials.
    ...(keyEnv === 'ANTHROPIC_AUTH_TOKEN' ? { authToken: key } : { apiKey: key ?? 'none' }),
    defaultHeaders: model.base_url ? withoutCustomHeaders('ANTHROPIC_CUSTOM_HEADERS') : {},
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
