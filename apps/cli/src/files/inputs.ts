import { createReadStream, openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import type { Client } from '@tutorgauge/client';
import {
  InputError,
  MAX_BEHAVIOUR_LENGTH,
  type Behaviour,
  type FileRole,
  type InputFile,
  type ModeRequest,
} from '@tutorgauge/domain';

export interface LocalFile {
  path: string;
  /** The name under which the file is uploaded, and which error messages use. */
  name: string;
}

export type FilesByRole = Partial<Record<FileRole, LocalFile[]>>;

/** The files that these paths name: a file itself, and from a folder those at any depth that `accepts` takes. */
export async function filesAt(paths: string[], accepts: (name: string) => boolean = () => true): Promise<LocalFile[]> {
  const files: LocalFile[] = [];
  for (const path of paths) {
    const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
      throw new InputError(`Cannot read ${path} (${error.code}). Check the path.`);
    });
    if (found.isFile()) files.push({ path, name: paths.length > 1 ? path.replaceAll(sep, '/') : basename(path) });
    else if (found.isDirectory()) for (const file of await filesIn(path, accepts)) files.push(file);
    else throw new InputError(`${path} is a pipe or device. Save its content to a file first.`);
  }
  return files;
}

async function filesIn(folder: string, accepts: (name: string) => boolean): Promise<LocalFile[]> {
  const files: LocalFile[] = [];
  for (const relative of (await readdir(folder, { recursive: true })).sort()) {
    const [path, parts] = [join(folder, relative), relative.split(sep)];
    const name = [basename(resolve(folder)), ...parts].join('/');
    const isHidden = parts.some((part) => part.startsWith('.') || part === '__MACOSX');
    if (!isHidden && accepts(name) && (await stat(path)).isFile()) files.push({ path, name });
  }
  if (files.length === 0) throw new InputError(`${folder} holds no file of a kind that this command reads.`);
  return files;
}

export async function upload(client: Client, files: FilesByRole): Promise<string> {
  const body = [];
  for (const [role, ofRole] of Object.entries(files)) {
    for (const { path, name } of ofRole) body.push({ role: role as FileRole, name, content: await openAsBlob(path) });
  }
  return (await client.createUpload({ body })).id;
}

export async function openInputFile({ path, name }: LocalFile): Promise<InputFile> {
  return { name, size: (await stat(path)).size, open: () => createReadStream(path) };
}

async function readPrompt(text: string, subject: string): Promise<ModeRequest> {
  const [, named, path = /\.(md|txt)$/i.test(text) ? text : undefined] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (path === undefined) return text;
  const [file] = await filesAt([path]);
  const { readWholeText } = await import('@tutorgauge/readers');
  const prompt = await readWholeText(await openInputFile(file!));
  if (prompt.trim() === '') throw new InputError(`${path} is empty. Write ${subject} in it.`);
  return {
    name:
      named ??
      basename(path)
        .replace(/\.\w+$/, '')
        .replace(/[^\p{L}\p{N}._-]+/gu, '-'),
    prompt,
  };
}

/** A mode's name, or `NAME=FILE` or `FILE.md` for a prompt of the user's own. */
export const readMode = (text: string): Promise<ModeRequest> => readPrompt(text, "the tutor's prompt");

/** A bundled behaviour's name, or `NAME=FILE` or `FILE.md` for the user's own. */
export async function readBehaviour(text: string): Promise<Behaviour> {
  const behaviour = await readPrompt(text, 'how the student should act');
  if (typeof behaviour === 'string' || behaviour.prompt.length <= MAX_BEHAVIOUR_LENGTH) return behaviour;
  throw new InputError(`--behaviour ${text} has more than ${MAX_BEHAVIOUR_LENGTH} characters. Shorten it.`);
}

/**
 * Removes from the transcripts any file that was also given in another role, or is at `sidePath`. A folder of
 * transcripts often holds their roster and annotations too.
 */
export function withoutSideFiles(files: FilesByRole, sidePath?: string): FilesByRole {
  const role = files.conversations ? 'conversations' : 'transcripts';
  const { [role]: transcripts, ...others } = files;
  const taken = new Set(Object.values(others).flatMap((ofRole) => ofRole.map(({ path }) => resolve(path))));
  if (sidePath !== undefined) taken.add(resolve(sidePath));
  const rest = transcripts?.filter(({ path }) => !taken.has(resolve(path)));
  return { ...others, ...(transcripts && { [role]: rest?.length ? rest : transcripts }) };
}
