import { NUMBER } from './wording';

/** An exact value, so that nothing stated is off by a rounding error. The denominator is positive. */
interface Ratio {
  top: bigint;
  bottom: bigint;
}

const IN_WORDS: [RegExp, string][] = [
  [new RegExp(`\\b(?:sum of|add) (${NUMBER}) (?:and|to) (${NUMBER})`, 'g'), '$1 + $2'],
  [new RegExp(`\\b(?:subtract|take) (${NUMBER}) (?:away )?from (${NUMBER})`, 'g'), '$2 − $1'],
  [new RegExp(`\\b(?:product of|multiply) (${NUMBER}) (?:and|by|with) (${NUMBER})`, 'g'), '$1 × $2'],
  [new RegExp(`\\bdivide (${NUMBER}) by (${NUMBER})`, 'g'), '$1 ÷ $2'],
  [new RegExp(`(${NUMBER}) (?:can )?(?:go|goes|fits?) into (${NUMBER})`, 'g'), '$2 ÷ $1'],
];

/** A piece of something larger (algebra, brackets, a power, a mixed number, a time, a range) is left alone. */
const EXPRESSION = new RegExp(
  String.raw`(?<![\w.^/(+−×÷-]|\d[: ]|[+−×÷^/-] |(?:page|grade|question|problem)s? )${NUMBER}(?: [+−×÷] ${NUMBER})+(?![\w^%/(²³]|[.:]\d| [+−×÷^\d-]| minutes)`,
  'g',
);
const LONGEST_EXPRESSION = 60;

/** The last piece of plain arithmetic in a clause's wording, such as `15 − 6`. */
export function findExpression(wording: string): string | undefined {
  const symbolic = IN_WORDS.reduce((text, [words, symbols]) => text.replace(words, symbols), wording);
  return symbolic.match(EXPRESSION)?.findLast(({ length }) => length <= LONGEST_EXPRESSION);
}

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b));

function parse(number: string): Ratio {
  const [decimal = '', bottom = '1'] = number.split('/');
  const [whole = '', places = ''] = decimal.split('.');
  return { top: BigInt(whole + places), bottom: BigInt(bottom) * 10n ** BigInt(places.length) };
}

function evaluate(expression: string): Ratio | undefined {
  const tokens = ['+', ...expression.split(' ')];
  const terms: Ratio[] = [];
  for (let at = 0; at < tokens.length; at += 2) {
    const operator = tokens[at];
    const { top, bottom } = parse(tokens[at + 1] ?? '');
    if (bottom === 0n || (operator === '÷' && top === 0n)) return undefined;
    const term = operator === '×' || operator === '÷' ? terms.pop() : undefined;
    if (term === undefined) terms.push({ top: operator === '−' ? -top : top, bottom });
    else if (operator === '×') terms.push({ top: term.top * top, bottom: term.bottom * bottom });
    else terms.push({ top: term.top * bottom, bottom: term.bottom * top });
  }
  const sum = terms.reduce((a, b) => ({ top: a.top * b.bottom + b.top * a.bottom, bottom: a.bottom * b.bottom }));
  const common = gcd(sum.top < 0n ? -sum.top : sum.top, sum.bottom);
  return { top: sum.top / common, bottom: sum.bottom / common };
}

const MOST_PLACES = 6;

/** The exact value of an expression, in the notation that it uses; undefined if it divides by zero. */
export function workOut(expression: string): string | undefined {
  const value = evaluate(expression);
  if (value === undefined) return undefined;
  const { top, bottom } = value;
  if (bottom === 1n) return String(top);

  const [, dividend, divisor] = /^(\d+) ÷ (\d+)$/.exec(expression) ?? [];
  if (dividend && divisor && top > bottom) return `${top / bottom} remainder ${BigInt(dividend) % BigInt(divisor)}`;

  const scale = 10n ** BigInt(MOST_PLACES);
  if (expression.includes('/') || scale % bottom !== 0n) return `${top}/${bottom}`;
  const size = ((top < 0n ? -top : top) * scale) / bottom;
  const places = String(size % scale).padStart(MOST_PLACES, '0');
  return `${top < 0n ? '-' : ''}${size / scale}.${places.replace(/0+$/, '')}`;
}
