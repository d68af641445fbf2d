import { z } from 'zod';

export const Provider = z.enum([
  'openai',
  'anthropic',
  'gemini',
  'together',
  'deepseek',
  'openrouter',
  'ollama',
  'url',
  'builtin',
]);
export type Provider = z.infer<typeof Provider>;

const UsdPerMillion = z.number().nonnegative();

/** USD per million tokens. Cache prices default to the input price. */
export const Price = z.strictObject({
  input: UsdPerMillion,
  output: UsdPerMillion,
  cache_read: UsdPerMillion.optional(),
  cache_write: UsdPerMillion.optional(),
});
export type Price = z.infer<typeof Price>;

const Address = z.url({ protocol: /^https?$/ }).refine((address) => !/^[^/]*\/\/[^/]*@/.test(address), {
  error: 'an address must not hold a user name or password; name the key with api_key_env',
});

/** What `tutorgauge.yaml` may say about a model, besides which one it is. */
export const ModelOptions = z.strictObject({
  base_url: Address.optional(),
  url: Address.optional(),
  api_key_env: z
    .string()
    .regex(/^[A-Z_][A-Z0-9_]*$/i, 'must be the name of an environment variable, not the key itself')
    .optional(),
  body: z.json().optional(),
  reply_path: z.string().min(1).optional(),
  params: z.record(z.string(), z.json()).optional(),
  max_output_tokens: z.int().positive().optional(),
  timeout_seconds: z.number().positive().max(3600).optional(),
  price: Price.optional(),
});

/** A resolved model. It refers to its key and never holds it, so it is safe to store. */
export const Model = ModelOptions.extend({
  /** As the user asked for it: `opus-high`, `openai/gpt-5.5`, `human`. */
  name: z.string(),
  provider: Provider,
  /** The provider's own id: `gpt-5.5`, `always-tell`, `human`. For a `url` model, its name. */
  id: z.string(),
});
export type Model = z.infer<typeof Model>;

export const ModelName = z.string().regex(/^[^\s\p{C}]{1,200}$/u, 'must be a name such as openai/gpt-5.5');

/** The name and id of the built-in tutor that stands for the real one: its replay is what was really said next. */
export const HUMAN = 'human';
export const BUILTIN_JUDGE = 'builtin/rules';

export const isBuiltin = ({ provider }: Pick<Model, 'provider'>): boolean => provider === 'builtin';
export const isHuman = (model: Pick<Model, 'provider' | 'id'>): boolean => isBuiltin(model) && model.id === HUMAN;

/** What a user calls the built-in part with this id. */
export const builtinName = (id: string): string => (id === HUMAN ? id : `builtin/${id}`);
export const isBuiltinName = (name: string): boolean => name === HUMAN || name.startsWith('builtin/');
export const isHumanName = (name: string): boolean => name === HUMAN || name === `builtin/${HUMAN}`;
