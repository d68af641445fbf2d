import { HUMAN, InputError, type Model, ModelOptions, Provider } from '@tutorgauge/domain';
import { z } from 'zod';
import { HOSTS, isSelfHosted } from './endpoint';
import { checkTutorSettings } from './url-tutor/settings';

const DEFAULT_OUTPUT_TOKENS = 16_000;
const MAX_NAME_LENGTH = 200;
const OWN_PARAMS = ['model', 'messages', 'system', 'stream', 'n'];
const IMPLIED = { claude: 'anthropic', gpt: 'openai', gemini: 'gemini' } as const;

/** One entry under `models:` in `tutorgauge.yaml`. */
export const ModelEntry = ModelOptions.extend({
  model: z.string().min(1).optional(),
  projects: z.array(z.string().min(1)).optional(),
}).superRefine((entry, context) => {
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  if ((entry.model === undefined) === (entry.url === undefined)) {
    return refuse('give either model (provider/name) or url (your own tutor), and not both');
  }
  const foreign = entry.url
    ? (['base_url', 'params', 'json_schema'] as const)
    : (['body', 'reply_path', 'session', 'vars'] as const);
  for (const field of foreign.filter((name) => entry[name] !== undefined)) {
    refuse(`applies only to an entry with ${entry.url ? 'model' : 'url'}; remove it`, field);
  }
  for (const name of OWN_PARAMS.filter((param) => entry.params?.[param] !== undefined)) {
    refuse('is set by Tutorgauge; remove it', 'params', name);
  }
  if (entry.url) checkTutorSettings(entry, refuse);
  else if (entry.stream) refuse('can only be false for an entry with model', 'stream');
});
export type ModelEntry = z.infer<typeof ModelEntry>;

function identify(name: string): Pick<Model, 'provider' | 'id'> | undefined {
  if (name.length > MAX_NAME_LENGTH || /[\s\p{C}]/u.test(name)) return undefined;
  if (name === HUMAN) return { provider: 'builtin', id: name };
  const [prefix = '', ...rest] = name.split('/');
  if (rest.length === 0) {
    const implied = Object.entries(IMPLIED).find(([family]) => name.startsWith(`${family}-`));
    return implied && { provider: implied[1], id: name };
  }
  const provider = Provider.exclude(['url']).safeParse(prefix.toLowerCase()).data;
  const id = rest.join('/');
  return provider && id ? { provider, id } : undefined;
}

function outputLimit({ provider, base_url, max_output_tokens, params }: Model): number | undefined {
  const asked = max_output_tokens ?? params?.['max_completion_tokens'] ?? params?.['max_tokens'];
  if (typeof asked === 'number') return asked;
  // The Messages API requires a limit. Any other self-hosted server gets none, because it may refuse a limit that
  // exceeds its context.
  if (provider === 'anthropic') return DEFAULT_OUTPUT_TOKENS;
  return isSelfHosted({ provider, base_url }) || provider === 'builtin' ? undefined : DEFAULT_OUTPUT_TOKENS;
}

/** The model that a name stands for, with its defaults filled in. */
export function resolveModel(name: string, configured: Record<string, ModelEntry> = {}): Model {
  const entry: ModelEntry = (Object.hasOwn(configured, name) && configured[name]) || {};
  const { model: target = name, projects, ...options } = entry;
  if (options.url) return { ...options, name, provider: 'url', id: name };

  const identity = identify(target);
  if (!identity) {
    const place = entry.model ? `models.${name}.model in tutorgauge.yaml: ` : '';
    throw new InputError(
      `${place}${JSON.stringify(target.slice(0, MAX_NAME_LENGTH))} is not a model. Write provider/name, where provider ` +
        `is one of ${Object.keys(HOSTS).join(', ')} or builtin` +
        (entry.model ? '.' : ', or use a name from models: in tutorgauge.yaml.'),
    );
  }
  const model: Model = { ...options, name, ...identity };
  const limit = outputLimit(model);
  return limit === undefined ? model : { ...model, max_output_tokens: limit };
}
