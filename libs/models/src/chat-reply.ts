import type { Answer } from '@tutorgauge/domain';
import { addContent, IMAGE, listFiltered, toLabel } from './content';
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
  choices?: {
    message?: Message;
    delta?: Message;
    finish_reason?: string | null;
    native_finish_reason?: string | null;
    content_filter_results?: object;
  }[];
  usage?: ChatUsage | null;
}

const FAILED = /^(error|abort|insufficient_system_resource)$/;
/** OpenAI's and Azure's word, then Gemini's, Bedrock's and those that gateways pass on. */
export const BLOCKED =
  /^(content_filter|(image_)?safety|recitation|prohibited_content|blocklist|spii|guardrail|sensitive|refusal)/i;

/** Gathers a Chat Completions answer, streamed or whole. */
export class ChatReply {
  private readonly speech = new Speech();
  private readonly toolCalls = new Map<unknown, { type: 'tool_call'; name: string; arguments: string }>();
  private reason?: string;
  private category?: string;
  private refused = false;
  private model?: string;
  usage?: ChatUsage;

  add({ model, choices, usage }: ChatCompletion): this {
    const choice = choices?.[0];
    const message = choice?.delta ?? choice?.message;
    addContent(this.speech, message?.content || message?.refusal);
    this.refused ||= Boolean(message?.refusal);
    for (const { index, id, function: call } of message?.tool_calls ?? []) this.addToolCall(index ?? id ?? {}, call);
    if (message?.function_call) this.addToolCall(0, message.function_call);
    message?.images?.forEach(() => this.speech.addEvent(IMAGE));
    // A whole message is complete even if its server gives no reason.
    this.reason = choice?.finish_reason || this.reason || (choice?.message && !choice.delta ? 'stop' : undefined);
    if (choice?.content_filter_results) this.category ??= listFiltered(JSON.stringify(choice.content_filter_results));
    this.category ??= toLabel(choice?.native_finish_reason);
    this.model = toLabel(model) ?? this.model;
    this.usage = usage ?? this.usage;
    return this;
  }

  finish(): Answer {
    const { reason = '', category, model } = this;
    // Gemini writes its category after the reason, as in `content_filter: PROHIBITED_CONTENT`.
    const blocked = BLOCKED.test(reason) && (category ?? toLabel(reason.replace(/^content_filter: */, '')) ?? reason);
    const ended = /^((model_)?length|max_tokens)$/i.test(reason) ? 'truncated' : 'complete';
    const stop = !reason || FAILED.test(reason) ? undefined : blocked || this.refused ? 'refused' : ended;
    return {
      ...this.speech.finish(stop, chatUsage(this.usage)),
      ...(model && { answered_by: model }),
      ...(blocked && { blocked }),
    };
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
