import { createHash } from 'node:crypto';
import type { Answer, Model, Prompt } from '@tutorgauge/domain';
import OpenAI, { APIConnectionError, APIError, toFile } from 'openai';
import { type Endpoint, type Env, isHostedBy, isSelfHosted, withoutCustomHeaders } from './endpoint';
import { type Attempt, type Batches, expectStream, type Protocol, Rejection, SDK_OPTIONS } from './protocol';
import { toShape } from './shape';
import { clean, Speech, untimedAnswer } from './speech';
import { chatUsage } from './usage';

type Request = Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, 'stream'>;

interface BatchLine {
  custom_id: string;
  response?: { status_code: number; body: OpenAI.ChatCompletion } | null;
}

class Client extends OpenAI {
  /** Keeps the whole body. The SDK keeps only its `error` field, which Gemini's array and vLLM's object lack. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body, text, headers);
  }
}

function toStopReason(reason: string | null | undefined, refused: boolean): Answer['stop'] | undefined {
  if (!reason || ['error', 'abort', 'insufficient_system_resource'].includes(reason)) return undefined;
  if (refused || reason.startsWith('content_filter')) return 'refused';
  return reason === 'length' || reason === 'model_length' ? 'truncated' : 'complete';
}

/** OpenAI's reasoning models reject `max_tokens`, and many compatible servers know nothing else. */
function limitField(model: Model): string {
  const chosen = ['max_completion_tokens', 'max_tokens'].find((field) => model.params?.[field] !== undefined);
  const isOpenAi = model.provider === 'openai' && (!model.base_url || /^(gpt-\d|o\d)/.test(model.id));
  return chosen ?? (isOpenAi ? 'max_completion_tokens' : 'max_tokens');
}

function chooseResponseFormat(
  model: Model,
  shape: Prompt['shape'],
): { format?: Request['response_format']; instruction?: string } {
  if (!shape) return {};
  const { strict, instruction } = toShape(shape.schema, 'chat');
  if (!strict || model.params?.['response_format'] !== undefined) return { instruction };
  if (model.provider === 'deepseek') return { format: { type: 'json_object' }, instruction };
  const name = shape.name.replace(/[^\w-]/g, '_').slice(0, 64);
  return {
    format: { type: 'json_schema', json_schema: { name, strict: true, schema: strict } },
    // A self-hosted server turns the schema into a grammar and never shows it to the model, so the prompt describes it
    // too.
    instruction: isSelfHosted(model) ? instruction : undefined,
  };
}

function buildRequest(model: Model, prompt: Prompt, cacheKey?: string): Request {
  const { format, instruction = '' } = chooseResponseFormat(model, prompt.shape);
  const routed = cacheKey !== undefined && isHostedBy('openai', model);
  return {
    // The key may have at most 64 characters.
    prompt_cache_key: routed ? createHash('sha256').update(cacheKey).digest('base64url') : undefined,
    response_format: format,
    ...model.params,
    [limitField(model)]: model.max_output_tokens,
    model: model.id,
    messages: [
      ...(prompt.system ? [{ role: 'system' as const, content: clean(prompt.system) }] : []),
      { role: 'user', content: clean(prompt.head + prompt.tail + instruction) },
    ],
  };
}

async function send(client: OpenAI, model: Model, prompt: Prompt, attempt: Attempt): Promise<Answer> {
  const request = { stream_options: { include_usage: true }, ...buildRequest(model, prompt, attempt.cacheKey) };
  const speech = new Speech();
  const { data: chunks, response } = await client.chat.completions
    .create({ ...request, stream: true }, { signal: attempt.signal })
    .withResponse();
  expectStream(response);

  let reason: string | null | undefined;
  let usage: OpenAI.CompletionUsage | null | undefined;
  let refused = false;
  for await (const chunk of chunks) {
    attempt.onStart();
    const choice = chunk.choices?.[0];
    speech.add(choice?.delta?.content || choice?.delta?.refusal);
    refused ||= Boolean(choice?.delta?.refusal);
    reason = choice?.finish_reason || reason;
    usage = chunk.usage ?? usage;
  }
  // On an abort the SDK ends the stream quietly, perhaps before its usage.
  if (!usage) attempt.signal.throwIfAborted();
  return speech.finish(toStopReason(reason, refused), chatUsage(usage));
}

function createBatchApi(client: OpenAI, model: Model): Batches {
  const url = '/v1/chat/completions';
  return {
    async submit(requests, signal) {
      const lines = requests.map(({ id, prompt }) =>
        Buffer.from(`${JSON.stringify({ custom_id: id, method: 'POST', url, body: buildRequest(model, prompt) })}\n`),
      );
      const file = await toFile(Buffer.concat(lines), 'batch.jsonl');
      const { id } = await client.files.create({ file, purpose: 'batch' }, { signal });
      return (await client.batches.create({ input_file_id: id, endpoint: url, completion_window: '24h' }, { signal }))
        .id;
    },

    async read(batchId, signal) {
      const batch = await client.batches.retrieve(batchId, { signal });
      if (!['completed', 'expired', 'cancelled', 'failed'].includes(batch.status)) return null;
      const output = batch.output_file_id && (await client.files.content(batch.output_file_id, { signal }));
      const answers = new Map<string, Answer>();
      for (const line of output ? (await output.text()).split('\n').filter((text) => text.trim()) : []) {
        const { custom_id, response } = JSON.parse(line) as BatchLine;
        const choice = response?.status_code === 200 ? response.body.choices[0] : undefined;
        const stop = toStopReason(choice?.finish_reason, Boolean(choice?.message.refusal));
        const text = choice?.message.content || choice?.message.refusal || '';
        if (stop) answers.set(custom_id, untimedAnswer(text, stop, chatUsage(response?.body.usage)));
      }
      // Delete the uploaded prompts from the provider. An earlier read may have deleted them already.
      await client.files.delete(batch.input_file_id, { signal }).catch(() => undefined);
      return answers;
    },

    async cancel(batchId, signal) {
      await client.batches.cancel(batchId, { signal });
    },
  };
}

/** Chat Completions, for OpenAI and every provider that speaks its protocol. */
export function connect(model: Model, { address, key }: Endpoint, env: Env): Protocol {
  const hosted = isHostedBy('openai', model);
  const client = new Client({
    ...SDK_OPTIONS,
    baseURL: address,
    apiKey: key ?? 'none',
    adminAPIKey: null,
    organization: (hosted && env['OPENAI_ORG_ID']) || null,
    project: (hosted && env['OPENAI_PROJECT_ID']) || null,
    defaultHeaders: hosted
      ? {}
      : { ...withoutCustomHeaders('OPENAI_CUSTOM_HEADERS'), authorization: `Bearer ${key ?? 'none'}` },
  });
  return {
    send: (prompt, attempt) => send(client, model, prompt, attempt),
    batches: createBatchApi(client, model),
    rejectionIn(error) {
      if (!(error instanceof APIError) || error instanceof APIConnectionError) return undefined;
      const { status, error: body, message, headers } = error as APIError;
      return new Rejection(status, body ? JSON.stringify(body) : message, headers);
    },
  };
}
