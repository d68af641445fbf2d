import { join, resolve } from 'node:path';
import { InputError } from '@tutorgauge/domain';

/** Where the store and the bus are. */
export class Deployment {
  constructor(
    readonly dataDir: string,
    /** Null when embedded. */
    readonly cluster: { databaseUrl: string; natsUrl: string } | null,
  ) {}

  /** Where the database is. To open an embedded one, the caller must hold the data folder's lock. */
  get database(): { url: string } | { folder: string } {
    return this.cluster ? { url: this.cluster.databaseUrl } : { folder: join(this.dataDir, 'database') };
  }
}

export function readDeployment(dataDir: string, env = process.env): Deployment {
  const { DATABASE_URL: databaseUrl, NATS_URL: natsUrl } = env;
  if (!databaseUrl && !natsUrl) return new Deployment(resolve(dataDir), null);
  if (databaseUrl && natsUrl) return new Deployment(resolve(dataDir), { databaseUrl, natsUrl });
  const [set, unset] = databaseUrl ? ['DATABASE_URL', 'NATS_URL'] : ['NATS_URL', 'DATABASE_URL'];
  throw new InputError(`${set} is set and ${unset} is not. Set both for a cluster, or neither to run embedded.`);
}
