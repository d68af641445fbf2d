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

/** An address that may hold `{{placeholders}}`, in its port too. */
const AddressTemplate = z
  .string()
  .trim()
  .superRefine((template, context) => {
    const { error } = Address.safeParse(template.replace(/\{\{ *\w+ *\}\}(\.?)/g, (_, dot) => (dot ? 'a.' : '1')));
    if (error) context.addIssue({ code: 'custom', message: error.issues[0]!.message });
  });

export const VariableName = z
  .string()
  .regex(/^[A-Z_][A-Z0-9_]*$/i, 'must be the name of an environment variable, not the key itself');
const FieldPath = z.string().min(1);

/** A value that is a secret is named by its environment variable, so that it is never stored. */
const Headers = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'must be the name of a header, such as x-api-key'),
  z.union([
    z.string().regex(/^[\x20-\x7e]*$/, 'must be one line of ASCII text'),
    z.strictObject({ env: VariableName }),
  ]),
);

/** How to open a conversation with a tutor that keeps it. The reply's id fills `{{session_id}}`. */
const Session = z.strictObject({ url: AddressTemplate, body: z.json().optional(), id_path: FieldPath.optional() });

/** How a `url` tutor's stream is framed, and where each frame holds its piece of the text. */
const Stream = z.strictObject({
  format: z.enum(['sse', 'ndjson', 'text', 'vercel']),
  delta_path: FieldPath.optional(),
  /** The name or `type` of the frames that the student sees, where others hold text too. */
  event: z.string().min(1).optional(),
});

export const VarName = z.string().regex(/^[A-Za-z_]\w{0,63}$/, 'must be a name of letters, digits and _');
/** What a caller chose for the models' `vars`. */
export const VarValues = z.record(VarName, z.string().min(1).max(200));
export type VarValues = z.infer<typeof VarValues>;

/** What `tutorgauge.yaml` may say about a model, besides which one it is. */
export const ModelOptions = z.strictObject({
  base_url: Address.optional(),
  url: AddressTemplate.optional(),
  api_key_env: VariableName.optional(),
  headers: Headers.optional(),
  /** The placeholders that a caller fills, each with the pattern that its value must match whole. */
  vars: z.record(VarName, z.string().min(1).max(1000)).optional(),
  session: Session.optional(),
  /** False asks for the whole answer at once. */
  stream: z.union([z.literal(false), Stream]).optional(),
  /** False describes a judge's JSON schema in the prompt alone, for a server that rejects one. */
  json_schema: z.literal(false).optional(),
  body: z.json().optional(),
  reply_path: FieldPath.optional(),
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
  /** The caller's values for `vars`. The addresses already hold them. */
  var_values: VarValues.optional(),
});
export type Model = z.infer<typeof Model>;

export const ModelName = z.string().regex(/^[^\s\p{C}]{1,200}$/u, 'must be a name such as openai/gpt-5.5');

/** The name and id of the built-in tutor that stands for the real one: its replay is what was really said next. */
export const HUMAN = 'human';
/** The name of the tutor in a run that scores conversations as they were said, whichever tutor that was. */
export const LOGGED = 'logged';
export const BUILTIN_JUDGE = 'builtin/rules';

export const isBuiltin = ({ provider }: Pick<Model, 'provider'>): boolean => provider === 'builtin';
export const isHuman = (model: Pick<Model, 'provider' | 'id'>): boolean => isBuiltin(model) && model.id === HUMAN;

/** What a user calls the built-in part with this id. */
export const builtinName = (id: string): string => (id === HUMAN ? id : `builtin/${id}`);
export const isBuiltinName = (name: string): boolean => name === HUMAN || name.startsWith('builtin/');
export const isHumanName = (name: string): boolean => name === HUMAN || name === `builtin/${HUMAN}`;
