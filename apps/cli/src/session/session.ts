import { randomUUID } from 'node:crypto';
import { ConnectionError, createClient, type Client } from '@tutorgauge/client';
import { InputError } from '@tutorgauge/domain';
import type { Command } from 'commander';
import { action, type Globals } from '../options';
import { bypassProxy } from '../proxy';
import { note } from '../terminal/output';
import { DataFolder, type LockHolder } from './data-folder';
import { startServices } from './local-services';

/** A command's connection to a gateway. */
export interface Session {
  client: Client;
  /** Whether runs go on after this command has ended. */
  outlivesCommand: boolean;
  /** The address of that server. */
  serverUrl?: string;
  /** How long calls in flight get to finish when the command ends. */
  graceMs: number;
}

interface Link {
  client: Client;
  kind: 'server' | 'command' | 'own';
  serverUrl?: string;
  /** True when the gateway is another process that holds the data folder. If it ends, this process can take over. */
  replaceable: boolean;
  stop?: (graceMs: number) => Promise<void>;
}

const GRACE_MS = 15_000;
const MAX_RELINKS = 20;

export async function withSession(globals: Globals, work: (session: Session) => Promise<void>): Promise<void> {
  let link = await linkTo(globals);
  const perform = async (name: keyof Client, request: object = {}): Promise<unknown> => {
    const once = link.replaceable ? { idempotencyKey: randomUUID(), ...request } : request;
    for (let relinks = 0; ; relinks++) {
      try {
        return await (link.client[name] as (request: object) => Promise<unknown>)(once);
      } catch (error) {
        if (!(error instanceof ConnectionError && link.replaceable && relinks < MAX_RELINKS)) throw error;
        link = await linkTo(globals);
      }
    }
  };
  const names = Object.keys(link.client) as (keyof Client)[];
  const client = Object.fromEntries(
    names.map((name) => [name, (request?: object) => perform(name, request)]),
  ) as Client;
  const session = { client, outlivesCommand: link.kind === 'server', serverUrl: link.serverUrl, graceMs: GRACE_MS };
  try {
    await work(session);
  } finally {
    await link.stop?.(session.graceMs);
  }
}

async function linkTo({ server, dataDir, config: configFile }: Globals): Promise<Link> {
  if (server !== undefined) {
    if (!/^https?:\/\//i.test(server) || !URL.canParse(server))
      throw new InputError('--server takes an address such as http://127.0.0.1:8420.');
    if (configFile !== undefined) note(`With --server, the server's config applies, and ${configFile} is not read.`);
    return {
      client: createClient({ url: server, key: process.env['TUTORGAUGE_API_KEY']?.trim() }),
      kind: 'server',
      serverUrl: server,
      replaceable: false,
    };
  }
  const { Config, readDeployment, loadConfig } = await import('@tutorgauge/config');
  const [deployment, config] = [readDeployment(dataDir), await loadConfig(configFile)];
  const folder = deployment.cluster ? null : await DataFolder.takeOrFind(deployment.dataDir);
  if (folder === null || folder instanceof DataFolder) {
    const services = await startServices(deployment, folder, config);
    bypassProxy(services.url);
    const client = createClient({ url: services.url, key: services.token });
    return { client, kind: 'own', replaceable: false, stop: (graceMs) => services.stop(graceMs) };
  }
  const isNamed = configFile !== undefined || config.fingerprint !== new Config().fingerprint;
  if (isNamed && folder.config !== config.fingerprint) throw differingConfig(folder, dataDir);
  return {
    client: createClient({ url: folder.url, key: folder.token }),
    kind: folder.serving ? 'server' : 'command',
    serverUrl: folder.serving ? folder.url : undefined,
    replaceable: true,
  };
}

function differingConfig({ pid }: LockHolder, dataDir: string): InputError {
  return new InputError(
    `Process ${pid} holds ${dataDir} with a different config. Give the same --config, stop that process, or use another --data-dir.`,
  );
}

/** An action that gets a client, then its options and arguments. */
export function withClient<Options, Args extends unknown[]>(
  perform: (client: Client, options: Options & Globals, ...args: Args) => Promise<void>,
): (this: Command) => Promise<void> {
  return action<Options, Args>((options, ...args) =>
    withSession(options, ({ client }) => perform(client, options, ...args)),
  );
}
