import type { InputFile } from '@tutorgauge/domain';
import { LIMITS } from './limits';
import { orDamaged, packed, readParts } from './office';

/** The part of mammoth's document tree that holds text. */
interface Element {
  type: string;
  value?: string;
  children?: Element[];
}

function textOfElement({ type, value = '', children = [] }: Element): string {
  if (type === 'break') return '\n';
  if (type === 'tab') return '\t';
  return value + children.map(textOfElement).join('') + (type === 'paragraph' ? '\n' : '');
}

/** Mammoth's own plain text drops line breaks, and Teams puts one between the time, the name and the words. */
export async function readWordText(file: InputFile): Promise<string> {
  const parts = await readParts(file, LIMITS.docxUnpackedBytes);
  const { default: mammoth } = await import('mammoth');
  let text = '';
  const transformDocument = (document: Element): Element => {
    text = textOfElement(document);
    return { ...document, children: [] };
  };
  await orDamaged(file, async () => mammoth.convertToHtml({ buffer: await packed(parts) }, { transformDocument }));
  return text;
}
