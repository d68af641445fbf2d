import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Client } from '@tutorgauge/client';
import { openPromise } from 'yauzl';

/** Writes a file atomically, so that a failure leaves no partial file. */
export async function save(path: string, content: AsyncIterable<string | Uint8Array>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(content, createWriteStream(partial));
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

/**
 * Unpacks an export into a folder, and gives the names at its top. Each replaces an earlier one of its name whole, so
 * that two runs' files are never mixed.
 */
export async function unpack(archive: Response, folder: string): Promise<string[]> {
  await mkdir(folder, { recursive: true });
  const aside = await mkdtemp(join(folder, '.export-'));
  try {
    const [packed, unpacked] = [join(aside, 'export.zip'), join(aside, 'files')];
    await save(packed, archive.body!);
    await mkdir(unpacked);
    // yauzl refuses a name that would leave the folder.
    const zip = await openPromise(packed);
    for await (const entry of zip.eachEntry()) {
      const path = join(unpacked, process.platform === 'win32' ? entry.fileName.replaceAll(':', '_') : entry.fileName);
      await mkdir(dirname(path), { recursive: true });
      await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path));
    }
    const names = await readdir(unpacked);
    for (const name of names) {
      await rm(join(folder, name), { recursive: true, force: true });
      await rename(join(unpacked, name), join(folder, name));
    }
    return names;
  } finally {
    await rm(aside, { recursive: true, force: true });
  }
}

export async function saveReport(client: Client, runIds: string[], path: string, text = true): Promise<void> {
  await save(
    path,
    (await client.getReport({ query: { runs: runIds.join(','), text: text ? 'true' : 'false' } })).body!,
  );
}

export async function saveRun(client: Client, id: string, folder: string): Promise<string[]> {
  const names = await unpack(await client.exportRun({ id }), folder);
  await saveReport(client, [id], join(folder, 'report.html'));
  return [...names, 'report.html'];
}
