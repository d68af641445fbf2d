import type { Completion, TokenCounts } from './exchange';

/** One protocol's responses. A stream is `open`, a `piece` for each part of the text, then `close`. */
export interface Wire {
  type: string;
  open(completion: Completion): string;
  piece(text: string, completion: Completion): string;
  close(completion: Completion): string;
  whole(completion: Completion): object;
}

const data = (value: object): string => `data: ${JSON.stringify(value)}\n\n`;
const event = (type: string, fields: object = {}): string => `event: ${type}\n${data({ type, ...fields })}`;
const chunk = (delta: object, ending: object = { finish_reason: null }, model?: string): string =>
  data({ id: 'chatcmpl-1', object: 'chat.completion.chunk', model, choices: [{ index: 0, delta, ...ending }] });

const chatStop = (stop: string): string => ({ complete: 'stop', refused: 'stop', truncated: 'length' })[stop] ?? stop;
const chatEnding = ({ stop, blocked }: Completion): object =>
  blocked
    ? { finish_reason: 'content_filter', content_filter_results: { [blocked]: { filtered: true } } }
    : { finish_reason: chatStop(stop) };
const chatText = (text: string, stop: string): object =>
  stop === 'refused' ? { content: null, refusal: text } : { content: text || null };

function chatUsage(usage: TokenCounts | null): object | null {
  if (!usage) return null;
  const prompt_tokens = usage.input_uncached + usage.cache_read + usage.cache_write;
  const completion_tokens = usage.output + usage.reasoning;
  return {
    prompt_tokens,
    completion_tokens,
    total_tokens: prompt_tokens + completion_tokens,
    prompt_tokens_details: { cached_tokens: usage.cache_read, cache_write_tokens: usage.cache_write },
    completion_tokens_details: { reasoning_tokens: usage.reasoning },
  };
}

const openai: Wire = {
  type: 'text/event-stream',
  open: () => chunk({ role: 'assistant', content: '' }),
  piece: (text, { stop }) => chunk(chatText(text, stop)),
  close: (completion) =>
    `${chunk({}, chatEnding(completion), completion.model)}${data({ choices: [], usage: chatUsage(completion.usage) })}data: [DONE]\n\n`,
  whole: (completion) => ({
    model: completion.model,
    id: 'chatcmpl-1',
    object: 'chat.completion',
    choices: [
      {
        index: 0,
        message: { role: 'assistant', ...chatText(completion.pieces.join(''), completion.stop) },
        ...chatEnding(completion),
      },
    ],
    usage: chatUsage(completion.usage),
  }),
};

const messagesStop = (stop: string): string =>
  ({ complete: 'end_turn', refused: 'refusal', truncated: 'max_tokens' })[stop] ?? stop;
const messagesEnding = ({ stop, blocked }: Completion): object =>
  blocked ? { stop_reason: 'refusal', stop_details: { category: blocked } } : { stop_reason: messagesStop(stop) };
const inputUsage = (usage: TokenCounts | null): object | null =>
  usage && {
    input_tokens: usage.input_uncached,
    cache_read_input_tokens: usage.cache_read,
    cache_creation_input_tokens: usage.cache_write,
  };
const outputUsage = (usage: TokenCounts | null): object | null =>
  usage && {
    output_tokens: usage.output + usage.reasoning,
    output_tokens_details: { thinking_tokens: usage.reasoning },
  };
const MESSAGE = { id: 'msg_1', type: 'message', role: 'assistant' };

const anthropic: Wire = {
  type: 'text/event-stream',
  open: ({ usage, model }) =>
    event('message_start', {
      message: { ...MESSAGE, model, content: [], usage: { ...inputUsage(usage), output_tokens: 1 } },
    }) + event('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }),
  piece: (text) => event('content_block_delta', { index: 0, delta: { type: 'text_delta', text } }),
  close: (completion) =>
    event('content_block_stop', { index: 0 }) +
    event('message_delta', {
      delta: messagesEnding(completion),
      usage: { input_tokens: null, ...outputUsage(completion.usage) },
    }) +
    event('message_stop'),
  whole: (completion) => ({
    ...MESSAGE,
    model: completion.model,
    content: [{ type: 'text', text: completion.pieces.join('') }],
    ...messagesEnding(completion),
    usage: { ...inputUsage(completion.usage), ...outputUsage(completion.usage) },
  }),
};

const url: Wire = {
  type: 'application/json',
  open: () => '{"reply":"',
  piece: (text) => JSON.stringify(text).slice(1, -1),
  close: () => '"}',
  whole: ({ pieces }) => ({ reply: pieces.join('') }),
};

export const WIRES = { openai, anthropic, url };

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** Both SDKs read this shape. */
export function errorBody(status: number): object {
  const type = ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error');
  return { type: 'error', error: { type, message: `The stand-in provider answered ${status}.` } };
}
