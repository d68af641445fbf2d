import { existsSync, statfsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PGlite, types, type PGliteOptions } from '@electric-sql/pglite';
import { UnavailableError } from '@tutorgauge/domain';

/** One file of the write-ahead log, and a little more. With less, PGlite can hang as it starts or closes. */
const LEAST_ROOM_MB = 20;
/** An empty database, with its log. */
const NEW_DATABASE_MB = 40;

const settings = ['shared_buffers=16MB', 'random_page_cost=1.1', 'max_wal_size=64MB', 'min_wal_size=32MB'];
const startParams = [...PGlite.defaultStartParams, ...settings.flatMap((setting) => ['-c', setting])];

/** PGlite's own conversions of `bytea` make a string for each byte, which would be most of the time of a large upload. */
const options: PGliteOptions = {
  startParams,
  // Typed as text, but PGlite sends bytes as a binary parameter.
  serializers: { [types.BYTEA]: (bytes: Uint8Array) => bytes as unknown as string },
  parsers: { [types.BYTEA]: (text) => Buffer.from(text.slice(2), 'hex') },
};

/** An empty database that the build leaves beside the bundle. Unpacking it takes a fraction of `initdb`'s time and memory. */
const template = fileURLToPath(new URL('empty-database.tar.gz', import.meta.url));

export function hasRoom(folder: string | undefined, megabytes = LEAST_ROOM_MB): boolean {
  if (folder === undefined) return true;
  const { bavail, bfree, bsize } = statfsSync(existsSync(folder) ? folder : dirname(folder));
  // Root can also use the blocks that the file system keeps back.
  return (process.getuid?.() === 0 ? bfree : bavail) * bsize >= megabytes * 1e6;
}

/** Closes the files of a database that cannot close itself. */
export function abandonPglite(database: PGlite): void {
  type Stream = { nfd?: number };
  const files = database.Module.FS as unknown as { streams: (Stream | null)[]; close(stream: Stream): void };
  for (const stream of files.streams) if (stream?.nfd) files.close(stream);
}

/** Opens the database in a folder, which only one process may do at a time, or a throw-away one in memory. */
export async function openPglite(folder?: string): Promise<PGlite> {
  if (folder === undefined) return PGlite.create(options);
  const needed = LEAST_ROOM_MB + (existsSync(folder) ? 0 : NEW_DATABASE_MB);
  if (!hasRoom(folder, needed))
    throw new UnavailableError(`The disk of ${dirname(folder)} is full. Free at least ${needed} MB, and try again.`);
  if (!existsSync(folder)) {
    // Made aside, so that a kill during the first start leaves no half-made database.
    const aside = `${folder}.new`;
    await rm(aside, { recursive: true, force: true });
    await create(aside);
    await rename(aside, folder);
  }
  return PGlite.create({ ...options, dataDir: folder });
}

async function create(dataDir: string): Promise<void> {
  if (!existsSync(template)) return (await PGlite.create({ ...options, dataDir })).close();
  // PGlite can unpack it too, but in memory, which the process never gets back.
  const { extract } = await import('tar');
  await mkdir(dataDir);
  extract({
    file: template,
    cwd: dataDir,
    sync: true,
    strip: 1,
    strict: true,
    preserveOwner: false,
    maxReadSize: 4096,
  });
}
