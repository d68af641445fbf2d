import type { IncomingHttpHeaders } from 'node:http';
import { hash, buildInstance, type Schema } from './instance';

/** Disjoint buckets, which each protocol reports in its own way. */
export interface TokenCounts {
  input_uncached: number;
  cache_read: number;
  cache_write: number;
  output: number;
  reasoning: number;
}

type Content = string | { text?: string; cache_control?: object; prompt_cache_breakpoint?: object }[];

export interface RequestBody {
  model?: string;
  system?: Content;
  messages?: { role: string; content: Content }[];
  max_tokens?: number;
  max_completion_tokens?: number;
  response_format?: { type: string; json_schema?: { name: string; schema: Schema } };
  output_config?: { format?: { schema: Schema } };
  [field: string]: unknown;
}

export interface ProviderRequest {
  protocol: 'openai' | 'anthropic' | 'url';
  model: string;
  /** All that the model is shown: the system prompt and messages, or a tutor's whole body. */
  text: string;
  /** The JSON schema that the answer should fit, if any. */
  schema?: Schema;
  batch: boolean;
  /** The path and query. Absent in a batch. */
  url?: string;
  body: RequestBody;
  headers: IncomingHttpHeaders;
  /** What was billed: null until the request has been answered in full. */
  usage: TokenCounts | null;
  /** Null until the response starts. */
  status: number | null;
}

export interface Reply {
  /** A list is streamed piece by piece, `gapMs` apart. */
  text?: string | string[];
  gapMs?: number;
  /** `complete`, `truncated`, `refused`, or a provider's own word. */
  stop?: string;
  /** The provider's safety filter stops the answer, under this category. */
  blocked?: string;
  /** The model that the response names. By default, the one that was asked for. */
  model?: string;
  /** Replaces the counts, which are otherwise a token for four characters. Null reports none. */
  usage?: Partial<TokenCounts> | null;
  /** Anything but 200 is an error, in a batch too. */
  status?: number;
  headers?: Record<string, string>;
  /** Sent as it is, in place of the protocol's response. */
  body?: unknown;
  /** Goes silent for good, before the headers or (`true`) in mid-stream. */
  stall?: boolean | 'headers';
  /** Ends in mid-stream, cleanly (`true`) or by dropping the connection. */
  cut?: boolean | 'reset';
  delayMs?: number;
}

export interface Completion {
  pieces: string[];
  stop: string;
  model: string;
  blocked?: string;
  usage: TokenCounts | null;
}

const SENTENCES = [
  'What do you notice first?',
  'Can you explain how you got that?',
  'Try a smaller number, and tell me what happens.',
  'I think it is twelve.',
  'Let us take it one step at a time.',
  'Why does that work?',
];

const joinContent = (content: Content = ''): string =>
  typeof content === 'string' ? content : content.map((block) => block.text ?? '').join('');

/** A provider without structured output is given the schema as the prompt's last line. */
function schemaIn(text: string): Schema | undefined {
  const marker = 'JSON Schema:\n';
  const start = text.lastIndexOf('\n') + 1;
  return text.endsWith(marker, start) ? (JSON.parse(text.slice(start)) as Schema) : undefined;
}

export function parseRequest(
  protocol: ProviderRequest['protocol'],
  body: RequestBody,
  headers: IncomingHttpHeaders,
  batch = false,
): ProviderRequest {
  const common = { protocol, body, headers, batch, usage: null, status: null };
  if (protocol === 'url') return { ...common, model: 'tutor', text: JSON.stringify(body) };
  const parts = [body.system, ...(body.messages ?? []).map((message) => message.content)];
  const text = parts
    .map((part) => joinContent(part))
    .filter(Boolean)
    .join('\n\n');
  const schema = body.response_format?.json_schema?.schema ?? body.output_config?.format?.schema ?? schemaIn(text);
  return { ...common, model: body.model ?? '', text, schema };
}

function defaultText({ protocol, body, text, schema }: ProviderRequest): string {
  // A tutor's body holds the trial's id, which differs from run to run.
  const seed = hash(protocol === 'url' ? JSON.stringify(body.messages ?? body) : text);
  return schema ? JSON.stringify(buildInstance(schema, seed)) : (SENTENCES[seed % SENTENCES.length] ?? '');
}

export function complete(request: ProviderRequest, reply: Reply): Completion {
  const text = reply.text ?? (reply.blocked ? '' : defaultText(request));
  const middle = Math.ceil(text.length / 2);
  const pieces = typeof text === 'string' ? [text.slice(0, middle), text.slice(middle)] : text;
  const limit = request.body.max_completion_tokens ?? request.body.max_tokens ?? Infinity;
  const usage = {
    input_uncached: Math.ceil(request.text.length / 4),
    cache_read: 0,
    cache_write: 0,
    output: Math.min(Math.ceil(pieces.join('').length / 4), limit),
    reasoning: 0,
    ...reply.usage,
  };
  const { model = request.model, blocked, stop = 'complete' } = reply;
  return { pieces, stop, model, blocked, usage: reply.usage === null ? null : usage };
}
