import { toLabel } from '../content';
import { type ChoiceEnding, type Ending, mergeEnding, readChoiceEnding } from '../ending';
import { type ChatUsage, chatUsage, type MessagesUsage, messagesUsage } from '../usage';
import { textAt, valueAt } from './json';

const REASONS = [
  'finish_reason',
  'finishReason',
  'stop_reason',
  'delta.stop_reason',
  'done_reason',
  'candidates.0.finishReason',
  'incomplete_details.reason',
  'response.incomplete_details.reason',
];
const CATEGORIES = ['stop_details.category', 'delta.stop_details.category', 'promptFeedback.blockReason'];

/** What a reply, or a frame of one, says of itself in the providers' shapes, which many tutors pass on. */
export function readEnding(json: unknown): Ending {
  const counts = valueAt(json, 'usage') as (ChatUsage & MessagesUsage) | undefined;
  const ending = {
    reason: toLabel(textAt(json, ...REASONS)),
    category: toLabel(textAt(json, ...CATEGORIES)),
    usage: chatUsage(counts) ?? messagesUsage(counts),
    model: toLabel(textAt(json, 'model', 'message.model')),
  };
  return mergeEnding(ending, readChoiceEnding(valueAt(json, 'choices.0') as ChoiceEnding | undefined));
}
