import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Module, type DynamicModule, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import { Bus, BusTransport, openBus } from '@tutorgauge/bus';
import type { Config, Deployment } from '@tutorgauge/config';
import { InputError } from '@tutorgauge/domain';
import { Models } from '@tutorgauge/models';
import { Database, DataKeyRepository, LeaseRepository, type Sealer } from '@tutorgauge/store';
import { Log } from './log';
import { ProbesController } from './probes.controller';
import { Scope } from './scope';
import { Telemetry } from './telemetry';
import { Worker } from './worker';

/** The end of the grace is kept for handing back what is unfinished. */
const HAND_BACK_MS = 2000;
/** With Node's 5 s, a process that was busy for that long closes connections on which a request already waits. */
const KEEP_ALIVE_MS = 65_000;

export interface Service {
  name: string;
  module: Type | DynamicModule;
  /** Adds what must come before the routes. */
  prepare?(app: NestExpressApplication): void;
  /** Runs once the process takes messages. Booting ends when it does. */
  started?(app: NestExpressApplication, url: string): Promise<void>;
}

export interface BootOptions {
  services: Service[];
  deployment: Deployment;
  config: Config;
  secret: string;
  host: string;
  /** 0 takes a free one. */
  port: number;
  /** A server works on every run. Otherwise the process works only on what its own gateway is asked for. */
  serving: boolean;
  slots: number;
  leaseSeconds: number;
  logLevel: string;
  /** Can refuse to start, once the database is open and before anything listens. */
  check(database: Database): Promise<void>;
}

export interface Booted {
  url: string;
  /** Takes no more work, and finishes or hands back what it holds. It ends in time even if a server does not answer. */
  stop(graceMs: number): Promise<void>;
}

@Module({})
class ProcessModule {}

/** Starts some services in this process, on one store, one bus and one port. */
export async function boot(options: BootOptions): Promise<Booted> {
  const database = await Database.open(options.deployment.database, options.leaseSeconds);
  const log = new Log(
    options.logLevel,
    options.services.map(({ name }) => name),
  );
  database.disk.onFull = () => log.diskFull();
  let bus: Bus | undefined;
  try {
    await database.prepare();
    const sealer = await new DataKeyRepository(database).unlock(options.secret);
    await options.check(database);
    const onError = (error: unknown, subject: string): void => log.error('message failed', error, { subject });
    bus = await openBus(options.deployment.cluster?.natsUrl, onError, { answersOthers: options.serving });
    return await start(options, database, sealer, bus, log);
  } catch (error) {
    await bus?.close();
    await database.close();
    throw error;
  }
}

async function start(options: BootOptions, database: Database, sealer: Sealer, bus: Bus, log: Log): Promise<Booted> {
  const { services, deployment, config } = options;
  const worker = new Worker(log, options.slots);
  // The folder's lock proves that whoever held work before is dead.
  if (database.embedded) await new LeaseRepository(database).endAll();

  const telemetry = new Telemetry(bus);
  const models = new Models({ onRetry: ({ provider }, status) => telemetry.retries.inc({ provider, status }) });
  const parts = [database, sealer, log, worker, telemetry, models, config, deployment, new Scope(options.serving)];
  const providers = [
    ...parts.map((part) => ({ provide: part.constructor, useValue: part })),
    { provide: Bus, useValue: bus },
  ];
  const root: DynamicModule = {
    module: ProcessModule,
    global: true,
    imports: services.map(({ module }) => module),
    controllers: [ProbesController],
    providers,
    exports: providers,
  };
  const app = await NestFactory.create<NestExpressApplication>(root, new ExpressAdapter(), {
    logger: false,
    abortOnError: false,
    bodyParser: false,
    forceCloseConnections: true,
  });
  app.getHttpServer().keepAliveTimeout = KEEP_ALIVE_MS;
  for (const service of services) service.prepare?.(app);
  const transport = new BusTransport(bus);
  app.connectMicroservice({ strategy: transport });

  const stopWork = (graceMs: number): Promise<void> => worker.retire(graceMs, () => transport.close());
  await app.listen(options.port, options.host).catch(async (error: NodeJS.ErrnoException) => {
    await stopWork(0);
    if (error.syscall === undefined) throw error;
    throw new InputError(
      `Cannot listen on ${options.host}:${options.port} (${error.code}). Choose another --port or --host.`,
    );
  });
  await app.startAllMicroservices();

  const { address, port } = app.getHttpServer().address() as AddressInfo;
  const host = { '0.0.0.0': '127.0.0.1', '::': '[::1]' }[address] ?? (address.includes(':') ? `[${address}]` : address);
  const url = `http://${host}:${port}`;
  for (const service of services) await service.started?.(app, url);
  log.info('started', { port });
  return {
    url,
    async stop(graceMs) {
      const late = sleep(Math.max(graceMs, HAND_BACK_MS), 'late', { ref: false });
      const stopped = stopWork(Math.max(graceMs - HAND_BACK_MS, graceMs / 2))
        .then(() => app.close())
        .then(() => bus.close());
      if ((await Promise.race([stopped, late])) === 'late') log.warn('grace over, with work left to its leases');
      // The data folder must not be given up while PGlite has it open.
      await (database.embedded ? database.close() : Promise.race([database.close(), late]));
      log.info('stopped');
    },
  };
}
