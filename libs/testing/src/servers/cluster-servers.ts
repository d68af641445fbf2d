import { execFileSync } from 'node:child_process';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { freePort } from './port';
import { printed, start, until, type Started } from './process';
import { findProgram } from './programs.mjs';

/** A throw-away server on a free loopback port. */
export interface Server {
  url: string;
  /** NATS's monitoring endpoint. */
  monitorUrl?: string;
  /** Kills it, and starts it again on the same port. */
  restart(options?: { wipe?: boolean }): Promise<void>;
  stop(): Promise<void>;
}

function programAt(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`This needs ${name}. Install postgresql and nats-server.`);
  return path;
}

export async function startPostgres({ durable = false } = {}): Promise<Server> {
  const [folder, port, initdb] = [
    await mkdtemp(join(tmpdir(), 'tutorgauge-postgres-')),
    await freePort(),
    programAt('initdb'),
  ];
  // PostgreSQL refuses to run as root.
  const readNobodyId = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: readNobodyId('-u'), gid: readNobodyId('-g') } : undefined;
  if (user) await chown(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { LC_ALL: 'C' } };
  const made = await start(
    initdb,
    ['-D', 'data', '-U', 'tutorgauge', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  ).ended;
  if (made.code !== 0) throw new Error(`initdb failed:\n${made.stderr}`);

  const settings = [
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    `port=${port}`,
    `fsync=${durable}`,
    'max_connections=200',
  ];
  const launch = async (): Promise<Started> => {
    const server = start(
      join(dirname(initdb), 'postgres'),
      ['-D', 'data', ...settings.flatMap((setting) => ['-c', setting])],
      options,
    );
    await printed(server, /ready to accept connections/);
    return server;
  };
  let server = await launch();
  return {
    url: `postgres://tutorgauge@127.0.0.1:${port}/postgres`,
    async restart() {
      // SIGQUIT is PostgreSQL's crash: no checkpoint, and recovery on the next start.
      await server.stop('SIGQUIT');
      server = await launch();
    },
    async stop() {
      await server.stop('SIGQUIT');
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export async function startNats(moreArgs: string[] = []): Promise<Server> {
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'tutorgauge-nats-')), await freePort()];
  const monitor = await freePort();
  const args = ['-js', '-a', '127.0.0.1', '-p', String(port), '-m', String(monitor), '-sd', folder];
  const launch = async (): Promise<Started> => {
    const server = start(programAt('nats-server'), [...args, ...moreArgs]);
    await printed(server, /Server is ready/);
    return server;
  };
  let server = await launch();
  return {
    url: `nats://127.0.0.1:${port}`,
    monitorUrl: `http://127.0.0.1:${monitor}`,
    async restart({ wipe = false } = {}) {
      await server.stop('SIGKILL');
      if (wipe) await rm(folder, { recursive: true, force: true });
      server = await launch();
    },
    async stop() {
      await server.stop('SIGKILL');
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export interface NatsCluster {
  /** The nodes' addresses, with commas between them. */
  url: string;
  nodes: Server[];
  /** The node that leads a stream, once it has a leader. */
  findLeader(stream: string): Promise<Server>;
  stop(): Promise<void>;
}

interface JetStreamReport {
  meta_cluster?: { leader?: string; replicas?: { current: boolean }[] };
  account_details?: { stream_detail?: { name: string; cluster?: { leader?: string } }[] }[];
}

/** Three nodes, which have chosen their leader. */
export async function startNatsCluster(): Promise<NatsCluster> {
  const routes = [await freePort(), await freePort(), await freePort()].map((port) => `nats://127.0.0.1:${port}`);
  const nodes: Server[] = [];
  for (const [index, route] of routes.entries())
    nodes.push(
      await startNats(['-n', `${index}`, '--cluster_name', 'test', '--cluster', route, '--routes', routes.join()]),
    );
  const ask = ({ monitorUrl }: Server): Promise<JetStreamReport> =>
    fetch(`${monitorUrl}/jsz?streams=true`).then(
      (response) => response.json() as Promise<JetStreamReport>,
      () => ({}),
    );
  const find = <T>(read: (report: JetStreamReport) => T, what: string): Promise<Exclude<T, false | null | undefined>> =>
    until(async () => (await Promise.all(nodes.map(ask))).map(read).find(Boolean), what);
  await find(
    ({ meta_cluster }) => meta_cluster?.replicas?.filter(({ current }) => current).length === 2,
    'three nodes',
  );
  return {
    url: nodes.map(({ url }) => url).join(),
    nodes,
    async findLeader(stream) {
      const leader = await find(
        ({ account_details }) =>
          account_details?.[0]?.stream_detail?.find(({ name }) => name === stream)?.cluster?.leader,
        `a leader of ${stream}`,
      );
      return nodes[Number(leader)]!;
    },
    stop: async () => void (await Promise.all(nodes.map((node) => node.stop()))),
  };
}
