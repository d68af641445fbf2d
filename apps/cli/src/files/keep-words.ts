import { InputError, type WordChoices } from '@tutorgauge/domain';
import { filesAt, openInputFile } from './inputs';

/** The choices in the file of `--keep-words`, if it was given. */
export async function readKeepWords(path: string | undefined): Promise<WordChoices | undefined> {
  if (path === undefined) return undefined;
  const [file] = await filesAt([path]);
  if (file?.path !== path) throw new InputError(`--keep-words takes one file, and ${path} is a folder.`);
  const { readWordChoices } = await import('@tutorgauge/deid');
  return readWordChoices(await openInputFile(file));
}
