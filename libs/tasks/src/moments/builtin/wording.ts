import { withDigits } from './number-words';

type Rewrite = readonly [pattern: RegExp, replacement: string];

const MARKUP: Rewrite[] = [
  [/[‘’ʼ]/g, "'"],
  [/^(?:[#>]+|[-*•]|\d{1,2}[.)])\s+/, ''],
  [/https?:\S+/g, ' '],
  [/\{,\}/g, ','],
  [/\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g, ' $1/$2'],
  [/\\(?:times|cdot)|·/g, '×'],
  [/\\div/g, '÷'],
  [/\\[a-z]+|\\[()[\],;! ]/g, ' '],
  [/(?<=\d) ?\* ?(?=\d)/g, '×'],
  [/(?<== ?)(?:_+|[□☐⬜])(?![\w□☐⬜])/gu, '?'],
  [/[*_`"“”$£€{}\\]|\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Cf}|\p{Variation_Selector}/gu, ''],
  [/\b(?:u+m+|u+h+|h+m+)\b[,.]?/g, ''],
  [/\blets\b(?! (?:us|you)\b)|\blet us\b/g, "let's"],
  [/\s+/g, ' '],
];

const OPERATORS: Rewrite[] = [
  [/(?<=\d),(?=\d{3}\b)/g, ''],
  [/(?<=\d) ?(?:\+|plus) ?(?=[\d(])/g, ' + '],
  [/(?<=\d) ?(?:[-–−]|minus|take away|subtracted by) ?(?=[\d(])/g, ' − '],
  [/(?<=\d) ?(?:[×x]|times|multiplied by) ?(?=[\d(])/g, ' × '],
  [/(?<=\d) ?(?:÷|divided by| \/ ) ?(?=[\d(])/g, ' ÷ '],
  [/ ?= ?/g, ' = '],
];

const rewrite = (text: string, rewrites: Rewrite[]): string =>
  rewrites.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);

/**
 * One spelling for what is typed, typeset or spoken: lower case, no markdown, LaTeX, emoji or fillers, numbers as
 * digits, and `+ − × ÷ =` between spaces. Give it a clause: the patterns are quick only on text of bounded length.
 */
export function plainWording(clause: string): string {
  const unmarked = rewrite(clause.toLowerCase().replace(/[¼-¾⅐-⅞]/g, spellFraction), MARKUP);
  return rewrite(withDigits(unmarked), OPERATORS).trim();
}

function spellFraction(glyph: string): string {
  return ` ${glyph.normalize('NFKD').replace('⁄', '/')}`;
}

/** A whole number, decimal or fraction in plain wording, as the source of a pattern. */
export const NUMBER = String.raw`\d+(?:\.\d+)?(?:/\d+)?`;
const NUMBERS = new RegExp(NUMBER, 'g');

export function numbersIn(wording: string): string[] {
  return wording.match(NUMBERS) ?? [];
}

/** Words alone: a line of working is not long talk. */
export function wordCount(wording: string): number {
  return wording.match(/[a-z']+/g)?.length ?? 0;
}

export function matchesAny(wording: string, patterns: readonly RegExp[]): boolean {
  return patterns.some((pattern) => pattern.test(wording));
}
