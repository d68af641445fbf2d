import { evaluate, Ratio } from './ratio';
import { NUMBER } from './wording';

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

/** The exact value of an expression that `findExpression` found; undefined if it divides by zero. */
export function exactValue(expression: string): Ratio | undefined {
  return evaluate(expression.split(' ').map((term) => (/\d/.test(term) ? Ratio.parse(term) : term)));
}

/** That value, in the notation that the expression uses. */
export function workOut(expression: string): string | undefined {
  const value = exactValue(expression);
  if (value === undefined) return undefined;
  const { top, bottom } = value;
  const [, dividend, divisor] = /^(\d+) ÷ (\d+)$/.exec(expression) ?? [];
  if (dividend && divisor && bottom > 1n && top > bottom) {
    return `${top / bottom} remainder ${BigInt(dividend) % BigInt(divisor)}`;
  }
  return value.write(expression.includes('/'));
}
