/// <reference lib="es2024.string" />
import type { Answer, Usage } from '@tutorgauge/domain';
import { BadReply } from './protocol';

export const MAX_REPLY_SIZE = 4_000_000;
export const oversized = (): BadReply => new BadReply('oversized', 'sent a reply of more than 4 MB.');

/** PostgreSQL refuses NUL and lone surrogates, and so do some providers. */
export const clean = (text: string): string => text.replaceAll('\0', '').toWellFormed();

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The stretches of `text` outside inline reasoning. */
function spokenSpans(text: string): [start: number, end: number][] {
  let spans: [number, number][] = [];
  let start: number | null = 0;
  let tags = 0;
  for (const tag of text.matchAll(/<(\/?)(?:think|thinking|thought)>/gi)) {
    // A JSON verdict may quote a reasoning tag from the text that it judges, and that tag must not be acted on. The
    // verdict starts the reply, or comes straight after the model's reasoning.
    if (start !== null && tags++ < 2 && isJsonObject(text, start)) break;
    if (tag[1]) {
      // Some chat templates open the tag in the prompt, so all that precedes a lone closing tag is reasoning.
      if (start !== null) spans = [];
      start = tag.index + tag[0].length;
    } else if (start !== null) {
      spans.push([start, tag.index]);
      start = null;
    }
  }
  return start === null ? spans : [...spans, [start, text.length]];
}

function isJsonObject(text: string, start: number): boolean {
  const rest = text.slice(start).trimStart();
  return rest.startsWith('{') && parseJson(rest) !== undefined;
}

/** Gathers a model's text as it arrives, and times it from the moment of construction. */
export class Speech {
  private readonly began = performance.now();
  private text = '';
  private readonly arrivals: { end: number; at: number }[] = [];

  add(piece: string | null | undefined): void {
    if (!piece) return;
    this.text += piece;
    if (this.text.length > MAX_REPLY_SIZE) throw oversized();
    this.arrivals.push({ end: this.text.length, at: performance.now() });
  }

  /** A stream can close early without an error, so only a stop reason shows that the answer is whole. */
  finish(stop: Answer['stop'] | undefined, usage: Usage | null): Answer {
    if (!stop) throw new BadReply('cut', 'broke off its answer', this.text);
    const spans = spokenSpans(this.text).map(([start, end]) => ({ start, text: this.text.slice(start, end) }));
    const first = spans.find((span) => /\S/.test(span.text));
    const firstVisible = first ? first.start + first.text.search(/\S/) : Infinity;
    const arrival = this.arrivals.find(({ end }) => end > firstVisible);
    const since = (at: number): number => Math.round((at - this.began) * 10) / 10;
    return {
      text: clean(spans.map((span) => span.text).join('')).trim(),
      stop,
      usage,
      first_token_ms: arrival ? since(arrival.at) : null,
      total_ms: since(performance.now()),
    };
  }
}

export function untimedAnswer(text: string, stop: Answer['stop'], usage: Usage | null): Answer {
  const speech = new Speech();
  speech.add(text);
  return { ...speech.finish(stop, usage), first_token_ms: null, total_ms: null };
}
