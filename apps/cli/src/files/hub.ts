import { describeCauses, findConnectionRemedy, InputError, UnavailableError } from '@tutorgauge/domain';
import type { FilesByRole } from './inputs';

const PINNED: Record<string, string> = { 'allenai/tutormoments-preview': '3bb0c104d65e29facffca7ba864ef10fa22d0e78' };

/** Downloads `hf:ID[@REV]` into the Hub's own cache, where it is found again. */
export async function fromHub(reference: string): Promise<FilesByRole> {
  const [, name, asked] = /^hf:(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w./-]*))?$/.exec(reference) ?? [];
  if (name === undefined || reference.includes('..'))
    throw new InputError(`${reference} is not a Hub dataset. Write hf:OWNER/NAME or hf:OWNER/NAME@REVISION.`);
  const revision = asked ?? PINNED[name] ?? 'main';
  const { downloadFileToCacheDir } = await import('@huggingface/hub');
  const { HF_ENDPOINT: hubUrl, HF_TOKEN: accessToken } = process.env;
  const download = async (path: string): Promise<{ path: string; name: string }[]> => {
    try {
      const repo = { type: 'dataset', name } as const;
      return [
        {
          name: path,
          path: await downloadFileToCacheDir({
            repo,
            path,
            revision,
            hubUrl: hubUrl || undefined,
            accessToken: accessToken || undefined,
          }),
        },
      ];
    } catch (error) {
      const { statusCode, message } = error as Error & { statusCode?: number };
      if (statusCode === 404 || /cannot get path info/i.test(message)) return [];
      if (statusCode === 401 || statusCode === 403)
        throw new InputError(`The Hub has no ${name}, or keeps it from you. Check the name, and HF_TOKEN.`);
      const remedy = findConnectionRemedy(describeCauses(error)) ?? 'Check the network, or give a copy of its folder.';
      throw new UnavailableError(`Cannot download ${name} from the Hub (${message}). ${remedy}`);
    }
  };
  const moments = await download('moments.jsonl');
  if (moments.length === 0)
    throw new InputError(`${name} has no moments.jsonl at revision ${revision}. Check the name and the revision.`);
  return { moments, manifest: await download('moments.manifest.json') };
}
