import type { ReplyEvent } from '@tutorgauge/domain';
import { isObject, listAt, textAt, valueAt } from './json';

const REASONING = /reason|think|thought|analysis/i;
const ASIDE =
  /tool|function|status|progress|ping|heartbeat|keep.?alive|meta|usage|source|citation|debug|title|suggest|^data-|^(log|user|human|system)$/i;
const TOOL_CALL = /^(tool[-_]?(call|use|input-available|invocation)?|function([-_]call)?)$/i;
const IMAGE = /image/i;
const DEEPEST_TEXT = 6;

/** Whether a frame, a part or a field of this name holds something other than speech. */
export const isAside = (kind: string): boolean => ASIDE.test(kind) || REASONING.test(kind);

/** Whether a value holds words outside its asides. An id, a time or a model's name does not count. */
export function holdsProse(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return /[^\w.:/+=@-]/.test(value.trim());
  if (typeof value !== 'object' || value === null || depth > DEEPEST_TEXT) return false;
  const type = textAt(value, 'type') ?? '';
  if (isAside(type) || valueAt(value, 'thought') === true || readEvent(value, type).length > 0) return false;
  return Object.entries(value).some(
    ([name, item]) => !isAside(name) && !/image|json|instructions/i.test(name) && holdsProse(item, depth + 1),
  );
}

export interface Content {
  text: string;
  events: ReplyEvent[];
}

export function readToolCall(call: unknown): ReplyEvent & { type: 'tool_call' } {
  const name = textAt(call, 'function.name', 'name', 'toolName', 'tool_name', 'tool') ?? '';
  const given = ['function.arguments', 'arguments', 'args', 'input', 'parameters']
    .map((path) => valueAt(call, path))
    .find((value) => value !== undefined && value !== null);
  return { type: 'tool_call', name, arguments: typeof given === 'string' ? given : (JSON.stringify(given) ?? '') };
}

function readImage(image: unknown): ReplyEvent {
  return { type: 'image', description: textAt(image, 'alt', 'alt_text', 'description', 'caption', 'title') ?? '' };
}

/** The event that a part of a message, or a frame of a stream, stands for. */
export function readEvent(part: unknown, type: string): ReplyEvent[] {
  if (TOOL_CALL.test(type)) return [readToolCall(part)];
  const isImage = IMAGE.test(type) || (type === 'file' && IMAGE.test(textAt(part, 'mediaType', 'mimeType') ?? ''));
  return isImage ? [readImage(part)] : [];
}

/** The tool calls and images that a message lists beside its text. */
export function readListedEvents(message: unknown): ReplyEvent[] {
  const listed = (...names: string[]): unknown[] => names.flatMap((name) => listAt(message, name)).filter(Boolean);
  return [
    ...listed('tool_calls', 'toolCalls', 'tool_call', 'function_call').map(readToolCall),
    ...listed('images', 'image', 'image_url').map(readImage),
  ];
}

/** Reads a text, null, a list of texts or a list of typed parts. Anything else is no content. */
export function readContent(value: unknown, separator: string): Content | undefined {
  if (typeof value === 'string' || value === null) return { text: value ?? '', events: [] };
  if (!Array.isArray(value)) return undefined;
  if (!value.every((part) => typeof part === 'string' || (isObject(part) && typeof part['type'] === 'string'))) {
    return undefined;
  }
  // OpenAI's Responses API lists messages, each with parts of its own, among its tool calls and reasoning.
  const parts = value.flatMap((part: unknown) =>
    textAt(part, 'type') === 'message' ? listAt(part, 'content') : [part],
  );
  const texts = parts.flatMap((part) => {
    if (typeof part === 'string') return part;
    if (valueAt(part, 'thought') === true) return [];
    return /^(output_)?text$/.test(textAt(part, 'type') ?? '')
      ? (textAt(part, 'text', 'text.value', 'content') ?? [])
      : [];
  });
  const events = parts.flatMap((part) => readEvent(part, textAt(part, 'type') ?? ''));
  const isRead =
    texts.length > 0 ||
    (events.length > 0 ? !holdsProse(parts) : parts.every((part) => REASONING.test(textAt(part, 'type') ?? '')));
  return isRead ? { text: texts.join(separator), events } : undefined;
}

/** Takes out of a text the Markdown images that carry their own bytes. */
export function liftImages(text: string): Content {
  const events: ReplyEvent[] = [];
  const rest = text.replace(/!\[([^[\]]{0,500})\]\(data:image\/[^()]*\)/g, (_, description: string) => {
    events.push({ type: 'image', description });
    return '';
  });
  return { text: rest.trim(), events };
}
