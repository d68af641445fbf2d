import type { ReplyEvent } from '@tutorgauge/domain';
import type { Speech } from './speech';

/** One part of a message, in the shapes of Chat Completions, Messages, and the servers that imitate them. */
interface Part {
  type?: string;
  text?: string | { value?: string };
  refusal?: string;
  /** Gemini marks thinking on an ordinary text part. */
  thought?: boolean;
  name?: string;
  input?: unknown;
}

export const IMAGE: ReplyEvent = { type: 'image', description: '' };

/** Adds a message's `content`, which is a text or a list of parts. A part of any other kind, such as thinking, is left out. */
export function addContent(speech: Speech, content: unknown): void {
  for (const part of [content].flat() as (Part | string | null | undefined)[]) {
    if (typeof part === 'string') speech.add(part);
    else if (!part || part.thought) continue;
    else if (/^(output_)?text$/.test(part.type ?? 'text'))
      speech.add(typeof part.text === 'string' ? part.text : part.text?.value);
    else if (part.type === 'refusal') speech.add(part.refusal);
    else if (part.type?.includes('image')) speech.addEvent(IMAGE);
    else if (part.type?.endsWith('tool_use'))
      speech.addEvent({ type: 'tool_call', name: part.name ?? '', arguments: JSON.stringify(part.input ?? {}) });
  }
}

/** A provider's name for a model or a category, as one short line. */
export function toLabel(value: unknown): string | undefined {
  return (
    (typeof value === 'string' &&
      value
        .replace(/[^\x20-\x7e]/g, '')
        .trim()
        .slice(0, 200)) ||
    undefined
  );
}

/** The categories that Azure's filter marks, as in `"hate": {"filtered": true}`. */
export function listFiltered(json: string): string | undefined {
  const names = [...json.matchAll(/"(\w{1,40})": ?\{[^{}]{0,100}"filtered": ?true/g)].map(([, name]) => name);
  return [...new Set(names)].join(', ') || undefined;
}
