import { InputError, type Model, type Prompt } from '@tutorgauge/domain';
import { computeCost, findPrice } from '@tutorgauge/models';
import { tokensIn } from '@tutorgauge/planning';

const DEFAULT_OUTPUT_TOKENS = 16_000;
/** For the provider's own framing, and an answer's schema. */
const EXTRA_TOKENS = { plain: 50, shaped: 500 };

/** Throws unless a budget or cap can count this model's calls. */
export function requirePrice(model: Model): void {
  if (findPrice(model)) return;
  throw new InputError(
    `${model.name} has no known price, so a budget or monthly cap cannot bound it. Give it one under models: in ` +
      'tutorgauge.yaml, as price: { input: 2.5, output: 10 } in USD per million tokens.',
  );
}

/** The model with an output limit, if it has none and its output costs money. */
export function withOutputLimit(model: Model): Model {
  return model.max_output_tokens || !findPrice(model)?.output
    ? model
    : { ...model, max_output_tokens: DEFAULT_OUTPUT_TOKENS };
}

/** The most that a call can cost, in USD. An unknown price counts as 0. */
export function worstCase(model: Model, { system = '', head, tail, shape }: Prompt, batch: boolean): number {
  const bytes = Buffer.byteLength(system) + Buffer.byteLength(head) + Buffer.byteLength(tail);
  const input = tokensIn(bytes).high + EXTRA_TOKENS[shape ? 'shaped' : 'plain'];
  const usage = { input_uncached: 0, cache_read: 0, cache_write: 0, reasoning: 0 };
  const costAs = (bucket: keyof typeof usage): number =>
    computeCost(
      model,
      { ...usage, [bucket]: input, output: model.max_output_tokens ?? DEFAULT_OUTPUT_TOKENS },
      { batch },
    ) ?? 0;
  return Math.max(costAs('input_uncached'), costAs('cache_write'));
}
