import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { checked, InputError, ModelName, Name } from '@tutorgauge/domain';
import { ModelEntry, resolveModel } from '@tutorgauge/models';
import { parse } from 'yaml';
import { z } from 'zod';
import { isPrivateLine, PublicUrl } from './address';
import { SignInConfig } from './sign-in';
import { WebhookConfig } from './webhook';

const DEFAULT_FILE = 'tutorgauge.yaml';

const ConfigFile = z.strictObject({
  models: z.record(ModelName, ModelEntry).nullish(),
  modes: z.record(Name, z.string()).nullish(),
  student: ModelName.optional(),
  judge: ModelName.optional(),
  ner: z.string().min(1).optional(),
  public_url: PublicUrl.optional(),
  sign_in: SignInConfig.optional(),
  webhooks: z.array(WebhookConfig).max(100).nullish(),
});

/** How the gateway meets people and other systems. */
export type Hosting = Pick<z.infer<typeof ConfigFile>, 'public_url' | 'sign_in' | 'webhooks'>;

/** What `tutorgauge.yaml` says. */
export class Config {
  constructor(
    readonly models: Record<string, ModelEntry> = {},
    /** Prompt texts by name. */
    readonly modes: Record<string, string> = {},
    readonly student?: string,
    readonly judge?: string,
    /** The name model for uploads: its name on the Hub, or its folder. */
    readonly ner?: string,
    readonly hosting: Hosting = {},
  ) {}

  /** A hash of the config's content, to tell whether two configs are equal. */
  get fingerprint(): string {
    return createHash('sha256').update(JSON.stringify(this)).digest('hex');
  }
}

export async function loadConfig(file?: string): Promise<Config> {
  if (file === undefined && !existsSync(DEFAULT_FILE)) return new Config();
  const path = file ?? DEFAULT_FILE;
  const { models, modes, student, judge, ner, ...hosting } = checked(
    ConfigFile,
    parseYaml(path, await readText(path)) ?? {},
    path,
  );
  if (hosting.sign_in && !(hosting.public_url && isPrivateLine(hosting.public_url)))
    throw new InputError(`${path}: sign_in needs public_url, the https:// address at which people open the console.`);
  for (const name of Object.keys(models ?? {})) resolveModel(name, models ?? {});
  const prompts: Record<string, string> = {};
  for (const [name, prompt] of Object.entries(modes ?? {}))
    prompts[name] = await readText(resolve(dirname(path), prompt));
  // A folder is written as a path, and a name on the Hub never starts with a dot.
  const nameModel = ner?.startsWith('.') ? resolve(dirname(path), ner) : ner;
  return new Config(models ?? {}, prompts, student, judge, nameModel, hosting);
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot read ${path} (${error.code}). Check the path.`);
  });
  return new TextDecoder().decode(bytes);
}

function parseYaml(path: string, text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    // Show only the error's first line. The others quote the file, where someone may have pasted a key.
    throw new InputError(`${path} is not valid YAML: ${(error as Error).message.split('\n')[0]?.replace(/:$/, '.')}`);
  }
}
