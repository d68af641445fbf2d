import type { ProviderRequest, TokenCounts } from './exchange';

const tokens = (text: string): number => Math.ceil(text.length / 4);

/**
 * Bills input as Anthropic and GPT-5.6 do. A prefix that ends at a breakpoint is written once and then read, unless
 * it is under the minimum. OpenAI adds a breakpoint at the very end, unless the request's mode is `explicit`.
 */
export class PromptCache {
  private readonly entries = new Set<string>();

  bill({ protocol, model, body }: ProviderRequest, minimum: number): Partial<TokenCounts> {
    const contents = [body.system ?? '', ...(body.messages ?? []).map(({ content }) => content)];
    const prefixes: string[] = [];
    let text = '';
    for (const block of contents.flatMap((content) => (typeof content === 'string' ? [{ text: content }] : content))) {
      text += block.text ?? '';
      if ('cache_control' in block || 'prompt_cache_breakpoint' in block) prefixes.push(text);
    }
    const options = body['prompt_cache_options'] as { mode?: string } | undefined;
    if (protocol === 'openai' && options?.mode !== 'explicit') prefixes.push(text);

    const cacheable = prefixes.filter((prefix) => tokens(prefix) >= minimum);
    const cache_read = tokens(cacheable.findLast((prefix) => this.entries.has(model + prefix)) ?? '');
    const cached = tokens(cacheable.at(-1) ?? '');
    for (const prefix of cacheable) this.entries.add(model + prefix);
    return { cache_read, cache_write: cached - cache_read, input_uncached: tokens(text) - cached };
  }
}
