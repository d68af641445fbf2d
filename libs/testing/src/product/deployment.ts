import { awaitJob, createClient, type Client, type UploadFile } from '@tutorgauge/client';
import type { DatasetRequest, FileRole, Job, Role, Run, RunRequest } from '@tutorgauge/domain';
import { startNats, startPostgres, type Server } from '../servers/cluster-servers';
import { freePort } from '../servers/port';
import { printed, until, type Started } from '../servers/process';
import { Workplace } from './workplace';

export const SERVICES = ['gateway', 'ingestion', 'replay', 'student', 'judge', 'metrics'];

export interface DeploymentOptions {
  mode?: 'embedded' | 'cluster';
  /** In a cluster, the services of each process. The default is a process for each. */
  processes?: string[][];
  env?: Record<string, string>;
  /** The content of `tutorgauge.yaml`. */
  config?: object;
  /** Whether PostgreSQL waits for the disk, as in production. */
  durable?: boolean;
  /** The gateway's, for a config that names it. */
  port?: number;
  /** In a cluster, servers to use in place of new ones. They are stopped with it. */
  servers?: [postgres: Server, nats: Server];
}

export interface ServiceProcess extends Started {
  services: string[];
  url: string;
}

/** A throw-away Tutorgauge, served by real processes. Embedded it has no keys until a test makes one. */
export class Tutorgauge {
  readonly processes: ServiceProcess[] = [];
  /** An admin's key in a cluster, of the project `default`. */
  key?: string;

  constructor(
    readonly place: Workplace,
    private readonly port: number,
    readonly postgres?: Server,
    readonly nats?: Server,
  ) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get client(): Client {
    return createClient({ url: this.url, key: this.key });
  }

  async serve(
    services = SERVICES,
    port = services.includes('gateway') ? this.port : 0,
    env?: Record<string, string>,
  ): Promise<ServiceProcess> {
    const started = this.place.spawn(`serve --service ${services.join(' ')} --port ${port} --json`, env);
    const [, url = ''] = await printed(started, /"url": "(.+)"/);
    const served = { ...started, services, url };
    this.processes.push(served);
    void started.ended.then(() => this.processes.splice(this.processes.indexOf(served), 1));
    return served;
  }

  async makeKey(project: string, role: Role): Promise<{ id: string; key: string; client: Client }> {
    const made = await this.place.json<{ id: string; key: string }>(`keys create --project ${project} --role ${role}`);
    return { ...made, client: createClient({ url: this.url, key: made.key }) };
  }

  /** The command with `--server` and `--json`. */
  json<T = never>(args: string, code = 0): Promise<T> {
    return this.place.json<T>(`${args} --server ${this.url}`, code, { TUTORGAUGE_API_KEY: this.key });
  }

  /** Starts a run and waits until it stops. */
  async run(body: RunRequest, client = this.client): Promise<Run> {
    return this.ended((await client.createRun({ body })).id, client);
  }

  async ended(id: string, client = this.client): Promise<Run> {
    await until(async () => {
      let status = 'running';
      for await (const progress of await client.followRun({ id })) status = progress.status;
      return status !== 'running';
    }, `run ${id} to stop`);
    return client.getRun({ id });
  }

  /** Uploads texts, given by role and then by file name. */
  async upload(files: Partial<Record<FileRole, Record<string, string>>>, client = this.client): Promise<string> {
    const body = Object.entries(files).flatMap(([role, texts]) =>
      Object.entries(texts).map(([name, text]): UploadFile => ({
        role: role as FileRole,
        name,
        content: new Blob([text]),
      })),
    );
    return (await client.createUpload({ body })).id;
  }

  /** The job that built a dataset, once it has ended. */
  async build(
    name: string,
    files: Parameters<Tutorgauge['upload']>[0],
    more: Partial<DatasetRequest> = {},
    client = this.client,
  ): Promise<Job> {
    return awaitJob(
      client,
      await client.createDataset({ body: { name, upload_id: await this.upload(files, client), ...more } }),
    );
  }

  async stop(): Promise<void> {
    await this.place.remove();
    await Promise.all([this.postgres?.stop(), this.nats?.stop()]);
  }
}

export async function startTutorgauge({
  mode = 'embedded',
  processes,
  env,
  config,
  durable,
  port,
  servers,
}: DeploymentOptions = {}): Promise<Tutorgauge> {
  const [postgres, nats] =
    mode === 'cluster' ? (servers ?? (await Promise.all([startPostgres({ durable }), startNats()]))) : [];
  const cluster = postgres && {
    DATABASE_URL: postgres.url,
    NATS_URL: nats?.url,
    TUTORGAUGE_SECRET: 'a secret for tests',
  };
  const tutorgauge = new Tutorgauge(
    await Workplace.create({ ...cluster, ...env }),
    port ?? (await freePort()),
    postgres,
    nats,
  );
  try {
    if (config) await tutorgauge.place.write('tutorgauge.yaml', config);
    if (!cluster) await tutorgauge.serve();
    else {
      await tutorgauge.place.json('migrate');
      const served = (processes ?? SERVICES.map((service) => [service])).map((services) => tutorgauge.serve(services));
      [{ key: tutorgauge.key }] = await Promise.all([tutorgauge.makeKey('default', 'admin'), ...served]);
    }
    return tutorgauge;
  } catch (error) {
    await tutorgauge.stop();
    throw error;
  }
}
