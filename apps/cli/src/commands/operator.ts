import { InputError } from '@tutorgauge/domain';
import { Option, type Command } from 'commander';
import { action, whole, type Globals } from '../options';
import { DataFolder } from '../session/data-folder';
import { withDatabase } from '../session/database';
import { onInterrupt } from '../session/interrupt';
import { GATEWAY_PORT } from '../session/default-address';
import { SERVICE_NAMES, setting, startServices, type ServiceName } from '../session/local-services';
import { print } from '../terminal/output';

interface ServeOptions extends Globals {
  service?: ServiceName[];
  port?: number;
  host: string;
}

export function addOperator(program: Command): void {
  program
    .command('serve')
    .description('run the services, with the API and the console')
    .addOption(new Option('--service <name...>', 'in a cluster, only these').choices(SERVICE_NAMES))
    .addOption(
      new Option('--port <n>', `the port (default: ${GATEWAY_PORT} with the gateway, otherwise a free one)`)
        .argParser(whole(0, 65_535))
        .env('TUTORGAUGE_PORT'),
    )
    .addOption(new Option('--host <address>', 'the address to listen on').default('127.0.0.1').env('TUTORGAUGE_HOST'))
    .action(action(serve));
  program
    .command('migrate')
    .description("bring a cluster's database up to this version; embedded mode does it by itself")
    .action(action(migrate));
}

async function serve(options: ServeOptions): Promise<void> {
  if (options.server) throw new InputError('`serve` is the server. Leave out --server.');
  const { readDeployment, loadConfig } = await import('@tutorgauge/config');
  const [deployment, config] = [readDeployment(options.dataDir), await loadConfig(options.config)];
  const { service: services = SERVICE_NAMES, host } = options;
  if (!deployment.cluster && SERVICE_NAMES.some((name) => !services.includes(name))) {
    throw new InputError(
      'Embedded, all services share one process. Set DATABASE_URL and NATS_URL to run them apart, or leave out --service.',
    );
  }
  const graceMs = setting('TUTORGAUGE_GRACE_SECONDS') * 1000;
  const folder = deployment.cluster ? null : await DataFolder.takeOrFind(deployment.dataDir);
  if (folder && !(folder instanceof DataFolder)) {
    throw new InputError(
      `Process ${folder.pid} holds ${options.dataDir}, at ${folder.url}. Use that one, wait for it to end, or give another --data-dir.`,
    );
  }
  const hasGateway = services.includes('gateway');
  const interrupted = new Promise<void>((stop) => onInterrupt(stop));
  const running = await startServices(deployment, folder, config, {
    services,
    host,
    port: options.port ?? (hasGateway ? GATEWAY_PORT : 0),
  });
  const { url, open } = running;
  const signIn = config.hosting.sign_in
    ? `People sign in at ${config.hosting.public_url}`
    : 'Sign in with a key from `tutorgauge keys create`.';
  const entry = `The console is at ${url} and the API's description at ${url}/docs\n${open ? 'No key is needed until one is made.' : signIn}`;
  // A worker in a cluster prints nothing here, because a log collector reads its standard output too.
  if (hasGateway || options.json || process.stdout.isTTY)
    print(options, { url, services }, () => [
      hasGateway ? entry : `Serving ${services.join(', ')}, with probes at ${url}`,
    ]);
  await interrupted;
  await running.stop(graceMs);
}

async function migrate(options: Globals): Promise<void> {
  const migrations = await withDatabase(
    options,
    (database) => database.migrate(),
    () => Promise.resolve([]),
  );
  print(options, { migrations }, () => [
    migrations.length > 0 ? `Ran ${migrations.join(', ')}.` : 'The database is up to date.',
  ]);
}
