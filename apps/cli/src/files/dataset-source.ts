import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ApiError, type Client } from '@tutorgauge/client';
import { InputError, Name, type FileRole } from '@tutorgauge/domain';
import { awaitResult } from '../session/jobs';
import { fromHub } from './hub';
import { filesAt, upload, type FilesByRole, type LocalFile } from './inputs';

/** What `datasets export` writes, and upstream publishes. */
const RELEASES: Partial<Record<FileRole, string[]>>[] = [
  { moments: ['moments.jsonl'], manifest: ['moments.manifest.json'] },
  {
    answers: ['sequences_long.jsonl'],
    questions: ['questions.jsonl'],
    gold: ['human_an_updated.jsonl', 'pipeline_an.jsonl'],
  },
];

/** The files of a `moments.jsonl`, a release folder or a Hub dataset. */
export async function releaseAt(reference: string): Promise<FilesByRole> {
  if (reference.startsWith('hf:')) return fromHub(reference);
  if (!(await stat(reference).catch(() => null))?.isDirectory()) {
    const moments = await filesAt([reference]);
    // A manifest carries caveats, such as "model-labelled", so one that is about this very file goes with it.
    const path = reference.replace(/\.jsonl$/i, '.manifest.json');
    const isAbout =
      path !== reference && existsSync(path) && (await readFile(path, 'utf8')).includes(await hashFiles([reference]));
    return { moments, manifest: isAbout ? await filesAt([path]) : [] };
  }
  const present = (names: string[]): LocalFile[] =>
    names.map((name) => ({ path: join(reference, name), name })).filter(({ path }) => existsSync(path));
  const release = RELEASES.find((roles) => present(Object.values(roles)[0]!).length > 0);
  if (!release)
    throw new InputError(`${reference} is no release folder: it holds neither moments.jsonl nor sequences_long.jsonl.`);
  return Object.fromEntries(Object.entries(release).map(([role, names]) => [role, present(names)]));
}

/** The stored name of what `--dataset` gives. Files are stored on first use, under a name made from their content. */
export async function storedName(client: Client, reference: string): Promise<string> {
  const isName = Name.safeParse(reference.replace(/@v?\d+$/, '')).success && !/\.jsonl?$/i.test(reference);
  const isPath = existsSync(reference);
  if (
    (isName && !isPath) ||
    (!reference.startsWith('hf:') && Name.safeParse(reference).success && (await exists(client, reference)))
  )
    return reference;
  const files = await releaseAt(reference);
  const hash = await hashFiles(Object.values(files).flatMap((ofRole) => ofRole.map(({ path }) => path)));
  const name = `${Object.keys(files)[0]}-${hash.slice(0, 12)}`;
  if (await exists(client, name)) return name;
  // A release's ids have been hashed already, and its gold is joined by them.
  const body = { name, upload_id: await upload(client, files), options: files.answers ? { keep_ids: true } : {} };
  await awaitResult(client, await client.createDataset({ body }));
  return name;
}

function exists(client: Client, name: string): Promise<boolean> {
  return client.getDataset({ name }).then(Boolean, (error: unknown) => {
    if (error instanceof ApiError && error.problem.status === 404) return false;
    throw error;
  });
}

async function hashFiles(paths: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of paths) for await (const bytes of createReadStream(path)) hash.update(bytes as Buffer);
  return hash.digest('hex');
}
