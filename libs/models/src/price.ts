import { createRequire } from 'node:module';
import type * as PriceList from '@pydantic/genai-prices';
import type { Model, Price, Usage } from '@tutorgauge/domain';
import { LRUCache } from 'lru-cache';
import { isSelfHosted } from './endpoint';

const FREE: Price = { input: 0, output: 0 };
const BATCH_SHARE = 0.5;

// A look-up takes a third of a millisecond. Entries expire because some prices depend on the time of day.
const listed = new LRUCache<string, PriceList.ModelPrice>({ max: 1000, ttl: 60_000 });

/** The list takes 3 MB of memory, so it is loaded when a model first needs it. */
const loadPriceList = (): typeof PriceList =>
  createRequire(import.meta.url)('@pydantic/genai-prices') as typeof PriceList;

function listPrices({ provider, id }: Model): PriceList.ModelPrice {
  const key = `${provider}/${id}`;
  let prices = listed.get(key);
  if (!prices) {
    const providerId = provider === 'gemini' ? 'google' : provider;
    prices = loadPriceList().calcPrice({}, id, { providerId })?.model_price ?? {};
    listed.set(key, prices);
  }
  return prices;
}

function priceAt(model: Model, inputTokens: number): Price | null {
  if (model.price) return model.price;
  if (model.provider === 'builtin' || model.provider === 'url') return FREE;
  if (isSelfHosted(model)) return null;

  const prices = listPrices(model);
  const [input, output, cache_read, cache_write] = ['input', 'output', 'cache_read', 'cache_write'].map((bucket) => {
    const rate = prices[`${bucket}_mtok`];
    // A long prompt moves the whole call to a dearer tier.
    return typeof rate === 'object'
      ? (rate.tiers.findLast((tier) => inputTokens > tier.start)?.price ?? rate.base)
      : rate;
  });
  if (input === undefined || output === undefined) return null;
  return { input, output, cache_read: cache_read ?? input, cache_write: cache_write ?? input };
}

/** USD per million tokens, for a prompt of ordinary length. Null when unknown. */
export function findPrice(model: Model): Price | null {
  return priceAt(model, 0);
}

/** USD for one call. Null when the price is unknown, or when the usage is unknown and the model is not free. */
export function computeCost(
  model: Model,
  usage: Usage | null,
  { batch = false }: { batch?: boolean } = {},
): number | null {
  const price = priceAt(model, usage ? usage.input_uncached + usage.cache_read + usage.cache_write : 0);
  if (!price) return null;
  if (!usage) return Object.values(price).some(Boolean) ? null : 0;
  const perMillion =
    usage.input_uncached * price.input +
    usage.cache_read * (price.cache_read ?? price.input) +
    usage.cache_write * (price.cache_write ?? price.input) +
    (usage.output + usage.reasoning) * price.output;
  return (perMillion / 1e6) * (batch ? BATCH_SHARE : 1);
}
