import type { Answer, Usage } from '@tutorgauge/domain';
import { BLOCKED } from '../chat-reply';
import { toLabel } from '../content';
import { type ChatUsage, chatUsage, type MessagesUsage, messagesUsage } from '../usage';
import { textAt, valueAt } from './json';

/** What a reply, or a frame of one, says about itself in the providers' shapes, which many tutors pass on. */
export interface Ending {
  reason?: string;
  usage?: Usage;
  model?: string;
}

const REASONS = ['choices.0.finish_reason', 'finish_reason', 'finishReason', 'stop_reason', 'delta.stop_reason'];

export function readEnding(json: unknown): Ending {
  const counts = valueAt(json, 'usage') as (ChatUsage & MessagesUsage) | undefined;
  return {
    reason: textAt(json, ...REASONS, 'done_reason'),
    usage: chatUsage(counts) ?? messagesUsage(counts) ?? undefined,
    model: toLabel(textAt(json, 'model', 'message.model')),
  };
}

/** The fields of an answer that its ending decides. */
export function toOutcome({
  reason = '',
  usage,
  model,
}: Ending): Pick<Answer, 'stop' | 'usage' | 'answered_by' | 'blocked'> {
  // The Vercel AI SDK writes `content-filter`.
  const blocked = BLOCKED.test(reason.replace('-', '_')) && toLabel(reason);
  return {
    stop: blocked ? 'refused' : /^(length|max_tokens)$/i.test(reason) ? 'truncated' : 'complete',
    usage: usage ?? null,
    ...(model && { answered_by: model }),
    ...(blocked && { blocked }),
  };
}
