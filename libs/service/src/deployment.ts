import { join, resolve } from 'node:path';
import { InputError } from '@tutorgauge/domain';
import type { Database } from '@tutorgauge/store';

/** Where the store and the bus are. */
export class Deployment {
  constructor(
    readonly dataDir: string,
    /** Null when embedded. */
    readonly cluster: { databaseUrl: string; natsUrl: string } | null,
  ) {}
}

export function deploymentOf(dataDir: string, env = process.env): Deployment {
  const { DATABASE_URL: databaseUrl, NATS_URL: natsUrl } = env;
  if (!databaseUrl && !natsUrl) return new Deployment(resolve(dataDir), null);
  if (databaseUrl && natsUrl) return new Deployment(resolve(dataDir), { databaseUrl, natsUrl });
  const [set, unset] = databaseUrl ? ['DATABASE_URL', 'NATS_URL'] : ['NATS_URL', 'DATABASE_URL'];
  throw new InputError(`${set} is set and ${unset} is not. Set both for a cluster, or neither to run embedded.`);
}

/** Embedded, the caller must hold the data folder's lock. */
export async function openDatabase({ dataDir, cluster }: Deployment): Promise<Database> {
  const { Database } = await import('@tutorgauge/store');
  return Database.open(cluster ? { url: cluster.databaseUrl } : { folder: join(dataDir, 'database') });
}
