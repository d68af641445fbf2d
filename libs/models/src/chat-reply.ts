import type { Answer } from '@tutorgauge/domain';
import { addContent, IMAGE, toLabel } from './content';
import { type ChoiceEnding, type Ending, mergeEnding, readChoiceEnding } from './ending';
import { Speech } from './speech';
import { type ChatUsage, chatUsage } from './usage';

interface FunctionCall {
  name?: string | null;
  arguments?: unknown;
}

interface Message {
  content?: unknown;
  refusal?: string | null;
  tool_calls?: { index?: number; id?: string; function?: FunctionCall }[] | null;
  function_call?: FunctionCall | null;
  /** OpenRouter's. */
  images?: unknown[] | null;
}

/** A whole completion or one chunk of a stream, with what compatible servers add. */
export interface ChatCompletion {
  model?: string;
  choices?: (ChoiceEnding & { message?: Message; delta?: Message })[];
  usage?: ChatUsage | null;
}

/** Gathers a Chat Completions answer, streamed or whole. */
export class ChatReply {
  private readonly speech = new Speech();
  private readonly toolCalls = new Map<unknown, { type: 'tool_call'; name: string; arguments: string }>();
  private ending: Ending = {};

  get hasUsage(): boolean {
    return Boolean(this.ending.usage);
  }

  add({ model, choices, usage }: ChatCompletion): this {
    const choice = choices?.[0];
    const message = choice?.delta ?? choice?.message;
    addContent(this.speech, message?.content || message?.refusal);
    for (const { index, id, function: call } of message?.tool_calls ?? []) this.addToolCall(index ?? id ?? {}, call);
    if (message?.function_call) this.addToolCall(0, message.function_call);
    message?.images?.forEach(() => this.speech.addEvent(IMAGE));
    this.ending = mergeEnding(this.ending, {
      model: toLabel(model),
      usage: chatUsage(usage),
      ...readChoiceEnding(choice),
    });
    // A whole message is complete even if its server gives no reason.
    if (choice?.message && !choice.delta) this.ending.reason ??= 'stop';
    return this;
  }

  finish(): Answer {
    return this.speech.finish(this.ending);
  }

  private addToolCall(key: unknown, { name, arguments: piece }: FunctionCall = {}): void {
    let call = this.toolCalls.get(key);
    // Some servers give every call the index 0, so a second name starts a second call.
    if (!call || (name && call.name && call.arguments.endsWith('}'))) {
      call = { type: 'tool_call', name: '', arguments: '' };
      this.toolCalls.set(key, call);
      this.speech.addEvent(call);
    }
    call.name ||= name ?? '';
    call.arguments += typeof piece === 'string' ? piece : piece ? JSON.stringify(piece) : '';
  }
}
