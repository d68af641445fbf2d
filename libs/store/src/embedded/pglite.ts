import { existsSync, openAsBlob } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PGlite, types, type PGliteOptions } from '@electric-sql/pglite';

const settings = ['shared_buffers=16MB', 'random_page_cost=1.1', 'max_wal_size=64MB', 'min_wal_size=32MB'];
const startParams = [...PGlite.defaultStartParams, ...settings.flatMap((setting) => ['-c', setting])];

/** PGlite's own conversions of `bytea` make a string for each byte, which would be most of the time of a large upload. */
const options: PGliteOptions = {
  startParams,
  // Typed as text, but PGlite sends bytes as a binary parameter.
  serializers: { [types.BYTEA]: (bytes: Uint8Array) => bytes as unknown as string },
  parsers: { [types.BYTEA]: (text) => Buffer.from(text.slice(2), 'hex') },
};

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
  return PGlite.create({ ...options, dataDir: folder });
}

async function create(dataDir?: string): Promise<PGlite> {
  const loadDataDir = existsSync(template) ? await openAsBlob(template) : undefined;
  return PGlite.create({ ...options, dataDir, loadDataDir });
}
