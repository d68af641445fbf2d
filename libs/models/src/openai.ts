import { createHash } from 'node:crypto';
import type { Answer, Model, Prompt } from '@tutorgauge/domain';
import OpenAI, { APIConnectionError, APIError, toFile } from 'openai';
import { ChatReply, type ChatCompletion } from './chat-reply';
import { type Endpoint, type Env, isHostedBy, isSelfHosted, splitAddress, withoutCustomHeaders } from './endpoint';
import {
  type Attempt,
  type Batches,
  BatchResult,
  isRefusal,
  predates,
  type Protocol,
  Rejection,
  SDK_OPTIONS,
} from './protocol';
import { toShape } from './shape';
import { clean } from './speech';
import { isDocument, readCompletion } from './whole-reply';

type Request = Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, 'stream'>;

interface BatchLine {
  custom_id: string;
  response?: { status_code: number; body: ChatCompletion } | null;
  error?: { code?: string } | null;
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

/** A deployment's name says nothing of its model, so Azure is known by its address or its key header. */
function isAzure({ base_url = '', headers = {} }: Model): boolean {
  return (
    /\.azure\.(com|us|cn)\b|[?&]api-version=|\/openai\/(deployments|v1)\b/.test(base_url) ||
    Object.keys(headers).some((name) => name.toLowerCase() === 'api-key')
  );
}

/** GPT-5.6 and later charge for writing to the cache, and read it only up to a breakpoint. */
function takesBreakpoints(model: Model): boolean {
  const [, major = 0, minor = 0] = (/^gpt-(\d)(?:\.(\d+))?(?!\d)/.exec(model.id) ?? []).map((part) =>
    Number(part ?? 0),
  );
  return isHostedBy('openai', model) && (major > 5 || (major === 5 && minor >= 6));
}

function toContent(model: Model, { head, tail, once }: Prompt): string | OpenAI.ChatCompletionContentPartText[] {
  if (!takesBreakpoints(model) || once || !head) return clean(head + tail);
  const cached = { type: 'text', text: clean(head), prompt_cache_breakpoint: { mode: 'explicit' } } as const;
  return tail ? [cached, { type: 'text', text: clean(tail) }] : [cached];
}

/** OpenAI's reasoning models reject `max_tokens`, and many compatible servers know nothing else. */
function limitField(model: Model): string {
  const chosen = ['max_completion_tokens', 'max_tokens'].find((field) => model.params?.[field] !== undefined);
  const isOpenAi = model.provider === 'openai' && (!model.base_url || isAzure(model) || /^(gpt-\d|o\d)/.test(model.id));
  return chosen ?? (isOpenAi ? 'max_completion_tokens' : 'max_tokens');
}

function chooseResponseFormat(
  model: Model,
  shape: Prompt['shape'],
): { format?: Request['response_format']; instruction?: string } {
  if (!shape) return {};
  const { strict, instruction } = toShape(
    shape.schema,
    model.provider === 'gemini' || model.id.includes('gemini') ? 'gemini' : 'chat',
  );
  if (!strict || model.json_schema === false || model.params?.['response_format'] !== undefined) return { instruction };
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
    // Without this, the whole message is written to the cache, and never read back.
    prompt_cache_options: takesBreakpoints(model) ? { mode: 'explicit' } : undefined,
    response_format: format,
    ...model.params,
    [limitField(model)]: model.max_output_tokens,
    model: model.id,
    messages: [
      ...(prompt.system ? [{ role: 'system' as const, content: clean(prompt.system) }] : []),
      { role: 'user', content: toContent(model, { ...prompt, tail: prompt.tail + instruction }) },
    ],
  };
}

/** Far above any language's average, once runs of one character count as one. */
const MOST_CHARACTERS_PER_TOKEN = 7;
const SMALLEST_CONTEXT = 1000;

/** Ollama cuts a prompt that exceeds its context, and only its count of tokens shows it. */
function requireWholePrompt(model: Model, { system = '', head, tail }: Prompt, answer: Answer): Answer {
  if (model.provider !== 'ollama' || !answer.usage) return answer;
  const read = answer.usage.input_uncached + answer.usage.cache_read;
  const length = `${system}${head}${tail}`.replace(/(.)\1+/gs, '$1').length;
  if (read < SMALLEST_CONTEXT || length < read * MOST_CHARACTERS_PER_TOKEN) return answer;
  throw new Rejection(413, `The server read only ${read} tokens of the prompt, and cut the rest.`);
}

async function send(client: OpenAI, model: Model, prompt: Prompt, attempt: Attempt): Promise<Answer> {
  const request = buildRequest(model, prompt, attempt.cacheKey);
  const { signal } = attempt;
  const reply = new ChatReply();
  const readWhole = async (response: Response): Promise<Answer> => ({
    ...reply.add(await readCompletion<ChatCompletion>(response, 'choices')).finish(),
    first_token_ms: null,
  });
  if (model.stream === false) return readWhole(await client.chat.completions.create(request, { signal }).asResponse());

  const { data: chunks, response } = await client.chat.completions
    .create({ stream_options: { include_usage: true }, ...request, stream: true }, { signal })
    .withResponse();
  if (await isDocument(response)) return readWhole(response);
  for await (const chunk of chunks) {
    attempt.onStart();
    reply.add(chunk);
  }
  // On an abort the SDK ends the stream quietly, perhaps before its usage.
  if (!reply.hasUsage) signal.throwIfAborted();
  return reply.finish();
}

function createBatchApi(client: OpenAI, model: Model): Batches {
  const url = '/v1/chat/completions';
  const fileName = (key: string): string => `tutorgauge-${key}.jsonl`;
  return {
    async submit(key, requests, signal) {
      const lines = requests.map(({ id, prompt }) =>
        Buffer.from(`${JSON.stringify({ custom_id: id, method: 'POST', url, body: buildRequest(model, prompt) })}\n`),
      );
      const file = await toFile(Buffer.concat(lines), fileName(key));
      const { id } = await client.files.create({ file, purpose: 'batch' }, { signal });
      const batch = { input_file_id: id, endpoint: url, completion_window: '24h' } as const;
      try {
        return (await client.batches.create({ ...batch, metadata: { tutorgauge: key } }, { signal })).id;
      } catch (error) {
        if (error instanceof APIError && isRefusal((error as APIError).status))
          await client.files.delete(id, { signal }).catch(() => undefined);
        throw error;
      }
    },

    // Both lists start with the newest.
    async find(sending, signal) {
      for await (const { id, metadata, created_at } of client.batches.list({ limit: 100 }, { signal })) {
        if (metadata?.['tutorgauge'] === sending.key) return { id };
        if (predates(created_at * 1000, sending)) break;
      }
      for await (const file of client.files.list({ purpose: 'batch', order: 'desc', limit: 100 }, { signal })) {
        if (file.filename === fileName(sending.key)) await client.files.delete(file.id, { signal });
        if (predates(file.created_at * 1000, sending)) break;
      }
      return null;
    },

    async read(batchId, signal) {
      const batch = await client.batches.retrieve(batchId, { signal });
      if (!['completed', 'expired', 'cancelled', 'failed'].includes(batch.status)) return null;
      const result = new BatchResult();
      const errors = batch.errors?.data ?? [];
      if (errors.length > 0) result.failure = new Rejection(400, JSON.stringify(errors));
      for (const file of [batch.output_file_id, batch.error_file_id]) {
        const text = file ? await (await client.files.content(file, { signal })).text() : '';
        for (const line of text.split('\n').filter((each) => each.trim())) {
          const { custom_id, response, error } = JSON.parse(line) as BatchLine;
          if (response?.status_code === 200)
            result.addAnswer(custom_id, () => new ChatReply().add(response.body).finish());
          else if (!/^batch_(expired|cancelled)$/.test(error?.code ?? ''))
            result.rejections.set(
              custom_id,
              new Rejection(response?.status_code, JSON.stringify(response?.body ?? error ?? {})),
            );
        }
      }
      // Delete the uploaded prompts from the provider. An earlier read may have deleted them already.
      await client.files.delete(batch.input_file_id, { signal }).catch(() => undefined);
      return result;
    },

    async cancel(batchId, signal) {
      await client.batches.cancel(batchId, { signal });
    },
  };
}

/** Chat Completions, for OpenAI and every provider that speaks its protocol. */
export function connect(model: Model, { address, key, headers, fetch }: Endpoint, env: Env): Protocol {
  const hosted = isHostedBy('openai', model);
  const client = new Client({
    ...SDK_OPTIONS,
    ...splitAddress(address),
    fetch,
    apiKey: key ?? 'none',
    adminAPIKey: null,
    organization: (hosted && env['OPENAI_ORG_ID']) || null,
    project: (hosted && env['OPENAI_PROJECT_ID']) || null,
    defaultHeaders: {
      // A server that takes its key in another header may reject a dummy token beside it.
      ...(!hosted && {
        ...withoutCustomHeaders('OPENAI_CUSTOM_HEADERS'),
        authorization: key || !model.headers ? `Bearer ${key ?? 'none'}` : null,
      }),
      ...headers,
    },
  });
  return {
    send: async (prompt, attempt) => requireWholePrompt(model, prompt, await send(client, model, prompt, attempt)),
    batches: createBatchApi(client, model),
    rejectionIn(error) {
      if (!(error instanceof APIError) || error instanceof APIConnectionError) return undefined;
      const { status, error: body, message, headers } = error as APIError;
      return new Rejection(status, body ? JSON.stringify(body) : message, headers);
    },
  };
}
