/// <reference lib="es2024.string" />
import type { Answer, ReplyEvent } from '@tutorgauge/domain';
import { type Ending, hasFailed, toOutcome } from './ending';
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

export const MAX_EVENTS = 100;

/** The marks that models put around inline reasoning: tags, then Mistral's, Kimi's, Gemma's, Cohere's and others'. */
const OPENS =
  /<(?:think|thinking|thought|reasoning|seed:think)>|\[THINK\]|◁think▷|<\|channel>thought|<\|(?:START_THINKING|begin_of_thought)\|>/;
const CLOSES =
  /<\/(?:think|thinking|thought|reasoning|seed:think)>|\[\/THINK\]|◁\/think▷|<channel\|>|<\|(?:END_THINKING|end_of_thought)\|>/;
const REASONING_MARK = new RegExp(`${OPENS.source}|(${CLOSES.source})`, 'gi');
/** Tokens of a chat template that a server has let through. */
const TEMPLATE_TOKEN =
  /<\|(?:im_end|eot_id|endoftext|end|return|(?:START|END)_RESPONSE|(?:begin|end)_of_solution)\|>|<end_of_turn>/g;

type Span = [start: number, end: number];

/** The final channel of a reply in gpt-oss's Harmony format. Undefined for a reply in any other format. */
function harmonySpans(text: string): Span[] | undefined {
  if (isJsonObject(text, 0)) return undefined;
  if (/<\|channel\|>|final<\|message\|>/.test(text)) {
    const finals = text.matchAll(
      /final ?(?:<\|constrain\|> ?\w+ ?)?<\|message\|>(.*?)(?:<\|(?:end|return|start|call)\|>|$)/dgs,
    );
    return [...finals].map((match) => match.indices![1]!);
  }
  // A server that drops special tokens leaves only the channels' names.
  const final = /^\s*analysis.*?assistantfinal/s.exec(text);
  return final ? [[final[0].length, text.length]] : undefined;
}

/** The stretches of `text` outside inline reasoning. */
function spokenSpans(text: string): Span[] {
  const harmony = harmonySpans(text);
  if (harmony) return harmony;
  let spans: Span[] = [];
  let start: number | null = 0;
  let tags = 0;
  for (const tag of text.matchAll(REASONING_MARK)) {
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

  private readonly events: ReplyEvent[] = [];

  /** The event is kept by reference, so that a tool call's arguments can go on arriving. */
  addEvent(event: ReplyEvent): void {
    if (this.events.length < MAX_EVENTS) this.events.push(event);
  }

  add(piece: string | null | undefined): void {
    if (!piece) return;
    this.text += piece;
    if (this.text.length > MAX_REPLY_SIZE) throw oversized();
    this.arrivals.push({ end: this.text.length, at: performance.now() });
  }

  /** A stream can close early without an error, so only a stop reason shows that the answer is whole. */
  finish(ending: Ending): Answer {
    if (!ending.reason || hasFailed(ending)) throw new BadReply('cut', 'broke off its answer', this.text);
    const spans = spokenSpans(this.text).map(([start, end]) => ({ start, text: this.text.slice(start, end) }));
    const first = spans.find((span) => /\S/.test(span.text));
    const firstVisible = first ? first.start + first.text.search(/\S/) : Infinity;
    const arrival = this.arrivals.find(({ end }) => end > firstVisible);
    const since = (at: number): number => Math.round((at - this.began) * 10) / 10;
    if (JSON.stringify(this.events).length > MAX_REPLY_SIZE) throw oversized();
    const events = this.events.map((event) =>
      event.type === 'tool_call' ? { ...event, name: clean(event.name), arguments: clean(event.arguments) } : event,
    );
    const spoken = clean(spans.map((span) => span.text).join(''));
    const text = (isJsonObject(spoken, 0) ? spoken : spoken.replace(TEMPLATE_TOKEN, '')).trim();
    return {
      text,
      ...(events.length > 0 && { events }),
      ...toOutcome(ending, text),
      first_token_ms: arrival ? since(arrival.at) : null,
      total_ms: since(performance.now()),
    };
  }
}
