import { existsSync, openAsBlob } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';

const settings = ['shared_buffers=16MB', 'random_page_cost=1.1', 'max_wal_size=64MB', 'min_wal_size=32MB'];
const startParams = [...PGlite.defaultStartParams, ...settings.flatMap((setting) => ['-c', setting])];

/** An empty database that the build leaves beside the bundle. Loading it takes a fraction of `initdb`'s time and memory. */
const template = new URL('empty-database.tar.gz', import.meta.url);

/** Opens the database in a folder, which only one process may do at a time, or a throw-away one in memory. */
export async function openPglite(folder?: string): Promise<PGlite> {
  if (folder === undefined) return create();
  if (!existsSync(folder)) {
    // Made aside, so that a kill during the first start leaves no half-made database.
    const aside = `${folder}.new`;
    await rm(aside, { recursive: true, force: true });
    await (await create(aside)).close();
    await rename(aside, folder);
  }
  return PGlite.create({ dataDir: folder, startParams });
}

async function create(dataDir?: string): Promise<PGlite> {
  const loadDataDir = existsSync(template) ? await openAsBlob(template) : undefined;
  return PGlite.create({ dataDir, loadDataDir, startParams });
}
