export interface NumberRule {
  whole?: boolean;
  min?: number;
  max?: number;
}

export const AMOUNT: NumberRule = { min: 0 };

/** A comma only ever parts thousands, so `2,5` and `0,500` are no numbers. */
const NUMBER = /^-?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)$/;

/** What was typed, or why it is refused. Nothing typed gives neither. */
export function readNumber(
  typed: string,
  { whole, min = -Infinity, max = Number.MAX_SAFE_INTEGER }: NumberRule = {},
): { value?: number; fault?: string } {
  const text = typed.normalize('NFKC').trim().replace('−', '-');
  if (text === '') return {};
  const digits = whole ? text : text.replace(/^\$ ?/, '');
  const value = NUMBER.test(digits) ? Number(digits.replaceAll(',', '')) : NaN;
  if (whole && !Number.isInteger(value)) return { fault: 'Type a whole number.' };
  if (Number.isNaN(value)) return { fault: 'Type a number, with a point before any decimals.' };
  if (value < min) return { fault: `Type ${min} or more.` };
  return value > max ? { fault: `Type ${max.toLocaleString('en')} or less.` } : { value };
}
