import { randomBytes } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { InputError } from '@tutorgauge/domain';
import type { Config, Deployment } from '@tutorgauge/config';
import type { Service } from '@tutorgauge/service';
import { whole } from '../options';
import { readSecret, type DataFolder } from './data-folder';
import { DEFAULT_URL } from './default-address';

export const SERVICE_NAMES = ['gateway', 'ingestion', 'replay', 'student', 'judge', 'metrics'] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

export interface ServeOptions {
  services: readonly ServiceName[];
  host: string;
  port: number;
}

export interface LocalServices {
  url: string;
  token: string;
  /** Whether the console and API are open to a visitor with no key. */
  open: boolean;
  stop(graceMs: number): Promise<void>;
}

const DEFAULTS = {
  TUTORGAUGE_SLOTS: 512,
  TUTORGAUGE_RATE_LIMIT: 3000,
  TUTORGAUGE_GRACE_SECONDS: 25,
  TUTORGAUGE_LEASE_SECONDS: 15,
};
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

export function setting(name: keyof typeof DEFAULTS): number {
  try {
    return process.env[name] ? whole(1)(process.env[name]) : DEFAULTS[name];
  } catch (error) {
    throw new InputError(`${name}: ${(error as Error).message}`);
  }
}

/** The one place that composes services. Without `serve`, it starts all of them on loopback, for one command. */
export async function startServices(
  deployment: Deployment,
  folder: DataFolder | null,
  config: Config,
  serve?: ServeOptions,
): Promise<LocalServices> {
  const secret = await readSecret(folder);
  const logLevel = process.env['TUTORGAUGE_LOG'] || (serve ? 'info' : 'error');
  if (!LOG_LEVELS.includes(logLevel)) throw new InputError(`TUTORGAUGE_LOG must be one of ${LOG_LEVELS.join(', ')}.`);

  const { services: names = SERVICE_NAMES, host = '127.0.0.1', port = 0 } = serve ?? {};
  // These hold little but make much garbage, and collecting it as often as the others do costs a tenth of their calls.
  if (names.every((name) => ['replay', 'student', 'judge'].includes(name)))
    setFlagsFromString('--heap-growing-percent=120');
  const token = randomBytes(32).toString('base64url');
  const onLoopback = ['127.0.0.1', '::1', 'localhost'].includes(host);
  const loaders: Record<ServiceName, () => Promise<Service>> = {
    async gateway() {
      const { gateway, GatewayOptions } = await import('@tutorgauge/gateway');
      const consoleUrl = serve ? undefined : DEFAULT_URL;
      return gateway(new GatewayOptions(token, setting('TUTORGAUGE_RATE_LIMIT'), onLoopback, consoleUrl));
    },
    ingestion: async () => (await import('@tutorgauge/ingestion')).ingestion,
    replay: async () => (await import('@tutorgauge/replay')).replay,
    student: async () => (await import('@tutorgauge/student')).student,
    judge: async () => (await import('@tutorgauge/judge')).judge,
    metrics: async () => (await import('@tutorgauge/metrics')).metrics,
  };
  const [{ boot }, { KeyRepository }] = [await import('@tutorgauge/service'), await import('@tutorgauge/store')];
  const services = await Promise.all([...new Set(names)].map((name) => loaders[name]()));
  const slots = setting('TUTORGAUGE_SLOTS');
  let open = false;
  const booted = await boot({
    ...{ services, deployment, config, secret, host, port, slots, logLevel },
    leaseSeconds: setting('TUTORGAUGE_LEASE_SECONDS'),
    serving: serve !== undefined,
    async check(database) {
      open = database.embedded && !config.hosting.sign_in && !(await new KeyRepository(database).anyMade());
      if (open && !onLoopback) {
        throw new InputError(
          `With no keys, the server listens on loopback only. Make one with \`tutorgauge keys create\` to use --host ${host}.`,
        );
      }
    },
  });
  await folder?.announce({
    pid: process.pid,
    url: booted.url,
    token,
    config: config.fingerprint,
    serving: serve !== undefined,
  });
  return {
    url: booted.url,
    token,
    open,
    async stop(graceMs) {
      folder?.withdraw();
      await booted.stop(graceMs);
      folder?.release();
    },
  };
}
