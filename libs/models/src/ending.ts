import type { Answer, Usage } from '@tutorgauge/domain';
import { listFiltered, toLabel } from './content';

/** What a reply says of itself, besides its content. */
export interface Ending {
  /** Why it stopped, in its provider's word. */
  reason?: string;
  /** The category of a safety filter that fired. */
  category?: string;
  /** Whether its text is marked as the model's own refusal. */
  refused?: boolean;
  model?: string;
  usage?: Usage | null;
}

/** The part of a Chat Completions choice that says how it ends, with what Azure and OpenRouter add. */
export interface ChoiceEnding {
  message?: { refusal?: string | null };
  delta?: { refusal?: string | null };
  finish_reason?: string | null;
  native_finish_reason?: string | null;
  content_filter_results?: object;
}

const FAILED = /^(error|abort|insufficient_system_resource)$/;
const TRUNCATED = /^((model_)?length|max_(output_)?tokens|model_context_window_exceeded)$/i;
/** OpenAI's and Azure's word, then Gemini's, Bedrock's and those that gateways pass on. */
const FILTERED =
  /^(content[-_]filter|(image_)?safety|recitation|prohibited_content|blocklist|spii|guardrail|sensitive|refusal)/i;
/** Gemini's reasons for withholding an answer, where it names no category. */
const WITHHELD = /^(OTHER|LANGUAGE)$/;

export const hasFailed = ({ reason = '' }: Ending): boolean => FAILED.test(reason);

/** Whether it was stopped or declined, and so may have no field for its text. */
export const isDeclined = ({ reason = '', category, refused }: Ending): boolean =>
  Boolean(category ?? refused) || FILTERED.test(reason) || WITHHELD.test(reason);

export function readChoiceEnding(choice: ChoiceEnding | null | undefined): Ending {
  const filters = choice?.content_filter_results;
  const native = toLabel(choice?.native_finish_reason);
  return {
    reason: toLabel(choice?.finish_reason),
    category:
      (filters ? listFiltered(JSON.stringify(filters)) : undefined) ??
      (native && FILTERED.test(native) ? native : undefined),
    refused: Boolean((choice?.delta ?? choice?.message)?.refusal),
  };
}

/** Adds what a later frame says. */
export function mergeEnding(earlier: Ending, later: Ending): Ending {
  return {
    reason: later.reason ?? earlier.reason,
    category: later.category ?? earlier.category,
    refused: later.refused || earlier.refused,
    model: later.model ?? earlier.model,
    usage: later.usage ?? earlier.usage,
  };
}

function findBlock({ reason = '', category }: Ending, text: string): string | undefined {
  if (category) return category;
  // A Claude classifier names its category or leaves no text. A refusal in words is the model's own.
  if (reason === 'refusal') return text ? undefined : 'unspecified';
  // Gemini writes its category after the reason, as in `content_filter: PROHIBITED_CONTENT`.
  if (FILTERED.test(reason)) return reason.replace(/^content_filter: *(?=.)/, '');
  return WITHHELD.test(reason) && !text ? reason : undefined;
}

/** The fields of an answer that its ending decides. */
export function toOutcome(
  ending: Ending,
  text: string,
): Pick<Answer, 'stop' | 'usage' | 'answered_by' | 'blocked' | 'discarded'> {
  const { reason = '', refused, model, usage = null } = ending;
  const blocked = findBlock(ending, text);
  return {
    stop: blocked || refused || reason === 'refusal' ? 'refused' : TRUNCATED.test(reason) ? 'truncated' : 'complete',
    usage,
    ...(model && { answered_by: model }),
    ...(blocked && { blocked }),
    ...(reason === 'schema_enforcement_failed' && { discarded: true }),
  };
}

/** Why an answer is nobody's whole reply, and must not be scored. */
export function describeUnusable(model: string, { stop, blocked, discarded }: Answer): string | undefined {
  if (blocked) return `${model} was blocked by its provider's safety filter (${blocked}).`;
  if (discarded) return `${model} gave an answer that its provider says to discard.`;
  if (stop === 'truncated') return `${model} was cut off at its output limit or context. Raise its max_output_tokens.`;
  return undefined;
}
