import type { InputFile } from '@tutorgauge/domain';
import { isObject } from './json';
import { readJsonRecords } from './json-records';
import { detectOfficeFormat, type OfficeFormat } from './office';
import { errorAt } from './place';
import { readHead, readSignature } from './text';

/** `json` is JSON Lines or JSON. `text` is any other text, CSV and TSV included. */
export type Format = OfficeFormat | 'json' | 'text';

/** Told from the content, since names mislead: Excel saves its "Unicode text" tables as `.txt`. */
export async function detectFormat(file: InputFile): Promise<Format> {
  const signature = (await readSignature(file)).toString('hex');
  if (signature === '504b0304') return detectOfficeFormat(file);
  if (signature === 'd0cf11e0') {
    throw errorAt(file, undefined, 'it is an old or password-protected Office file. Save it as plain xlsx or docx.');
  }
  const head = (await readHead(file, 1024)).trimStart();
  if (head.slice(0, 8).includes('\0')) throw errorAt(file, undefined, 'it is not UTF-8 text. Save it as UTF-8.');
  // A chat log may start with a bracket too: `[10:02] Tutor: hello`.
  return /^(\{|\[\s*[{\]])/.test(head) || (/\.(jsonl?|ndjson)$/i.test(file.name) && head !== '') ? 'json' : 'text';
}

/** What a file is, from its start. `keys` are those of the first JSON record, and empty for other formats. */
export async function peek(file: InputFile): Promise<{ format: Format; keys: string[] }> {
  const format = await detectFormat(file);
  if (format === 'json') {
    for await (const { value } of readJsonRecords(file))
      return { format, keys: isObject(value) ? Object.keys(value) : [] };
  }
  return { format, keys: [] };
}
