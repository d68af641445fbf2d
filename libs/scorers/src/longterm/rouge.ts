import { stem } from './porter';

/** Bounds the quadratic comparison. A reference is far shorter, and later tokens still count towards the length. */
const MAX_COMPARED_TOKENS = 10_000;

function longestCommonSubsequence(first: string[], second: string[]): number {
  const row = new Uint32Array(second.length + 1);
  for (const token of first) {
    let diagonal = 0;
    for (let at = 1; at <= second.length; at++) {
      const above = row[at] ?? 0;
      row[at] = token === second[at - 1] ? diagonal + 1 : Math.max(above, row[at - 1] ?? 0);
      diagonal = above;
    }
  }
  return row[second.length] ?? 0;
}

function fMeasure(reference: string[], text: string[]): number {
  if (!reference.length || !text.length) return 0;
  const common = longestCommonSubsequence(reference.slice(0, MAX_COMPARED_TOKENS), text.slice(0, MAX_COMPARED_TOKENS));
  return (2 * common) / (reference.length + text.length);
}

const words = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).map((word) => (word.length > 3 ? stem(word) : word));

const characters = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]/gu) ?? [];

/** As Python's `rouge_score` computes it with stemming on: everything outside a-z and 0-9 is dropped. */
export function rougeL(reference: string, text: string): number {
  return fMeasure(words(reference), words(text));
}

/** Over the letters and digits of any script. */
export function rougeLByCharacter(reference: string, text: string): number {
  return fMeasure(characters(reference), characters(text));
}
