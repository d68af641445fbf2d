import type { Caveat, Estimate, Spending } from '@tutorgauge/domain';
import Table from 'cli-table3';
import { plain } from './output';

const BORDERS = ['top', 'top-mid', 'top-left', 'top-right', 'bottom', 'bottom-mid', 'bottom-left', 'bottom-right'];
const RULES = ['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'];
const chars = { ...Object.fromEntries([...BORDERS, ...RULES].map((part) => [part, ''])), middle: '  ' };

export const UNKNOWN = '–';

export function table(head: string[], rows: (string | number)[][]): string {
  const drawn = new Table({
    head,
    chars,
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0, compact: true },
  });
  for (const row of rows) drawn.push(row.map((cell) => plain(String(cell))));
  return drawn
    .toString()
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
}

export const figure = (value: number | null | undefined): string =>
  value?.toFixed(3).replace(/^-(?=0\.000$)/, '') ?? UNKNOWN;

export function interval(estimate: Pick<Estimate, 'value' | 'low' | 'high'> | undefined): string {
  const { value, low = null, high } = estimate ?? {};
  return low === null ? figure(value) : `${figure(value)} [${figure(low)}, ${figure(high)}]`;
}

export function dollars(usd: number | null): string {
  if (usd === null) return 'unknown';
  return `$${usd === 0 || usd >= 0.1 ? usd.toFixed(2) : usd.toFixed(Math.min(8, 2 - Math.floor(Math.log10(usd))))}`;
}

/** Where some calls have no known cost, what the others cost is the least that was spent. */
export function spent({ cost_usd, known_cost_usd }: Pick<Spending, 'cost_usd' | 'known_cost_usd'>): string {
  return cost_usd === null && known_cost_usd > 0 ? `at least ${dollars(known_cost_usd)}` : dollars(cost_usd);
}

export const count = (number: number): string => number.toLocaleString('en');
export const counted = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
export const when = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;

export function bullets(title: string, lines: string[]): string | false {
  return lines.length > 0 && [title, ...lines.map((line) => `  - ${line}`)].join('\n');
}

export const caveats = (all: Caveat[]): string | false =>
  bullets(
    'Keep in mind',
    all.map(({ text }) => text),
  );

export function sections(all: { title: string; lines: string[] }[]): string[] {
  return all.map(({ title, lines }) => [title, ...lines.map((line) => line.replace(/^/gm, '  '))].join('\n'));
}

export function spendingTable(spending: Spending[]): string | false {
  const rows = spending.map(({ role, model, calls, tokens, ...costs }) => [
    ...[role, model, count(calls)],
    ...[tokens.input_uncached + tokens.cache_write, tokens.cache_read, tokens.output + tokens.reasoning].map(count),
    spent(costs),
  ]);
  return rows.length > 0 && table(['Role', 'Model', 'Calls', 'Tokens in', 'From cache', 'Tokens out', 'Cost'], rows);
}
