import type { Usage } from '@tutorgauge/domain';

type Count = number | null | undefined;

export interface ChatUsage {
  prompt_tokens?: Count;
  completion_tokens?: Count;
  total_tokens?: Count;
  /** DeepSeek's name for cached tokens. */
  prompt_cache_hit_tokens?: Count;
  /** Together's name for cached tokens. */
  cached_tokens?: Count;
  prompt_tokens_details?: { cached_tokens?: Count; cache_write_tokens?: Count } | null;
  completion_tokens_details?: { reasoning_tokens?: Count } | null;
}

export interface MessagesUsage {
  input_tokens?: Count;
  output_tokens?: Count;
  cache_read_input_tokens?: Count;
  cache_creation_input_tokens?: Count;
  output_tokens_details?: { thinking_tokens?: Count } | null;
}

const count = (value: Count, most = 2 ** 31 - 1): number =>
  typeof value === 'number' && value > 0 ? Math.min(Math.round(value), most) : 0;

/** Chat Completions counts cached tokens inside the prompt's, and reasoning inside the completion's. */
export function chatUsage(usage: ChatUsage | null | undefined): Usage | null {
  if (typeof usage?.prompt_tokens !== 'number') return null;
  const input = count(usage.prompt_tokens);
  const details = usage.prompt_tokens_details;
  const cache_read = count(details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens, input);
  const cache_write = count(details?.cache_write_tokens, input - cache_read);
  const completion = count(usage.completion_tokens);
  // Gemini's thinking shows only in the total.
  const unlisted = count(count(usage.total_tokens) - input - completion);
  const inside = unlisted ? 0 : count(usage.completion_tokens_details?.reasoning_tokens, completion);
  return {
    input_uncached: input - cache_read - cache_write,
    cache_read,
    cache_write,
    output: completion - inside,
    reasoning: inside + unlisted,
  };
}

/** Messages counts cached tokens on top of the input, and thinking inside the output. */
export function messagesUsage(usage: MessagesUsage | null | undefined): Usage | null {
  if (typeof usage?.input_tokens !== 'number') return null;
  const output = count(usage.output_tokens);
  const reasoning = count(usage.output_tokens_details?.thinking_tokens, output);
  return {
    input_uncached: count(usage.input_tokens),
    cache_read: count(usage.cache_read_input_tokens),
    cache_write: count(usage.cache_creation_input_tokens),
    output: output - reasoning,
    reasoning,
  };
}
