import type { ConversationTurn } from '@tutorgauge/domain';

/** What a model drops or changes as it copies: spacing, emphasis, quotation marks and LaTeX's backslashes. */
const IGNORED = /[\s\p{Cf}*_`\\$'"‘’“”]/u;
/** `enclose` shows `‹` for `<`. */
const ALIKE: Record<string, string> = { '‹': '<', '−': '-', '–': '-', '—': '-' };

/** The text in a form for comparing, with the offsets in the original at which each of its units starts and ends. */
function fold(text: string): { folded: string; starts: number[]; ends: number[] } {
  const [units, starts, ends]: [string[], number[], number[]] = [[], [], []];
  let offset = 0;
  for (const character of text) {
    const unit = IGNORED.test(character) ? '' : (ALIKE[character] ?? character.normalize('NFKD').toLowerCase());
    units.push(unit);
    starts.push(...Array<number>(unit.length).fill(offset));
    offset += character.length;
    ends.push(...Array<number>(unit.length).fill(offset));
  }
  return { folded: units.join(''), starts, ends };
}

/** The passage of `text` that holds these parts in order. */
function findPassage(text: string, parts: string[]): string | undefined {
  const { folded, starts, ends } = fold(text);
  let [first, end] = [-1, 0];
  for (const part of parts) {
    const at = folded.indexOf(part, end);
    if (at < 0) return undefined;
    if (first < 0) first = at;
    end = at + part.length;
  }
  return text.slice(starts[first], ends[end - 1]);
}

/** The first of `turns` that holds a judge's quotation, and the words as they stand there. */
export function findQuotation(
  quotation: string,
  turns: ConversationTurn[],
): { turn: number; quotation: string } | undefined {
  const whole = fold(quotation).folded;
  // A judge may shorten a quotation with an ellipsis, or end it with a full stop of its own.
  const pieces = whole.replace(/[.,;!?]$/, '').split(/\[?\.\.\.?\]?/);
  for (const parts of [[whole], pieces].map((some) => some.filter((part) => /[^.,;:!?]/.test(part)))) {
    for (const { number, text } of parts.length > 0 ? turns : []) {
      const passage = findPassage(text, parts);
      if (passage !== undefined) return { turn: number, quotation: passage };
    }
  }
  return undefined;
}
