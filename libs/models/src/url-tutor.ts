import type { Answer, Model, Prompt } from '@tutorgauge/domain';
import { type BodyValues, fillBody } from './body-template';
import type { Endpoint } from './endpoint';
import { BadReply, type Protocol, Rejection } from './protocol';
import { MAX_REPLY_SIZE, oversized, parseJson, Speech } from './speech';
import { type ChatUsage, chatUsage, type MessagesUsage, messagesUsage } from './usage';

const DEFAULT_BODY = {
  messages: '{{messages}}',
  instructions: '{{instructions}}',
  context: '{{context}}',
  trial_id: '{{trial_id}}',
};
const USUAL_PATHS = [
  'reply',
  'text',
  'content',
  'response',
  'answer',
  'output',
  'message.content',
  'choices.0.message.content',
  'content.0.text',
];

function toBodyValues({ system = '', head, tail, chat }: Prompt, owner: string): BodyValues {
  const messages = chat?.messages ?? [{ role: 'user', content: head + tail }];
  return {
    messages,
    instructions: chat?.instructions ?? system,
    context: chat?.context ?? '',
    trial_id: owner,
    last_message: messages.at(-1)?.content ?? '',
    prompt: (system && `${system}\n\n`) + head + tail,
  };
}

/** Follows `data.text`, `choices.0.text` or `$.choices[0].text`. An index below zero counts from the end. */
function valueAt(json: unknown, path: string): unknown {
  const steps = path.replace(/^\$(?=[.[])/, '').match(/[^.[\]]+/g) ?? [];
  return steps.reduce((value, step): unknown => {
    if (Array.isArray(value)) return /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
    return typeof value === 'object' ? (value as Record<string, unknown> | null)?.[step] : undefined;
  }, json);
}

/** Reads a value as a reply. Null is an empty reply, and a list of texts is joined with line breaks. */
function asReply(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join('\n');
  return value === null ? '' : undefined;
}

function replyIn(json: unknown, path: string | undefined, raw: string): string {
  const error = valueAt(json, 'error');
  const values = path ? [valueAt(json, path)] : [json, ...USUAL_PATHS.map((usual) => valueAt(json, usual))];
  const replies = values.map(asReply).filter((reply) => reply !== undefined);
  // When there is also a reply or an error field, `message` is a status such as "success", not the tutor's speech.
  const reply = replies.find(Boolean) ?? replies[0] ?? (path || error ? undefined : asReply(valueAt(json, 'message')));
  // `{"reply": null, "error": "…"}` reports a fault, and must not be scored as the tutor's silence.
  if (!reply && error) throw new BadReply('unreadable', 'answered with an error and no text.', raw);
  if (reply !== undefined) return reply;
  const fault = path ? `has no text at reply_path "${path}"` : 'has no text in any of the usual fields';
  throw new BadReply('unreadable', `sent a reply that ${fault}. Set reply_path to the field that holds the text.`, raw);
}

async function readBody(response: Response, onText?: (text: string) => void): Promise<string> {
  const decoder = new TextDecoder();
  let body = '';
  let size = 0;
  for await (const bytes of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += bytes.length) > MAX_REPLY_SIZE) throw oversized();
    const text = decoder.decode(bytes, { stream: true });
    body += text;
    onText?.(text);
  }
  return body;
}

/** A team's own tutor over HTTP. */
export function connect(model: Model, { address, key }: Endpoint): Protocol {
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/plain',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return {
    async send(prompt, attempt): Promise<Answer> {
      const body = JSON.stringify(fillBody(model.body ?? DEFAULT_BODY, toBodyValues(prompt, attempt.owner)));
      const [plain, extracted] = [new Speech(), new Speech()];
      const response = await fetch(address, {
        method: 'POST',
        headers,
        body,
        redirect: 'manual',
        signal: attempt.signal,
      });
      if (!response.ok) throw new Rejection(response.status, await readBody(response), response.headers);

      const raw = await readBody(response, (text) => plain.add(text));
      const type = response.headers.get('content-type') ?? '';
      // Flask and Express label any bare string as HTML, so only the body shows a real page.
      if (/event-stream|ndjson/.test(type) || /^\s*<(!doctype|html)/i.test(raw)) {
        const message = 'answered with a web page or an event stream. Point url at a route that answers text or JSON.';
        throw new BadReply('unreadable', message, raw);
      }
      const json = parseJson(raw);
      const isJson = model.reply_path || type.includes('json') || (json !== undefined && /^\s*\{/.test(raw));
      // With no `reply_path`, a body that fits the schema which the prompt asked for is the answer itself.
      const isAnswer = !model.reply_path && json !== undefined && prompt.shape?.schema.safeParse(json).success;
      if (!isJson || isAnswer || raw === '') return plain.finish('complete', null);

      extracted.add(replyIn(json, model.reply_path, raw));
      const usage = valueAt(json, 'usage') as (ChatUsage & MessagesUsage) | undefined;
      return { ...extracted.finish('complete', chatUsage(usage) ?? messagesUsage(usage)), first_token_ms: null };
    },
  };
}
