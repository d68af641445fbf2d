import { gaveWayColumns, type GaveWay, type RepeatedMisses } from '@tutorgauge/domain';
import type { MoveBreakdown } from '@tutorgauge/scorers/moments';
import { count, figure, table } from './format';

type Matrix = Record<string, Record<string, number>>;

/** It is what a run with a behaviour is for, so it is shown without the other breakdowns too. */
export function gaveWayText(cell: string, { gave_way }: { gave_way?: GaveWay }): string | false {
  if (!gave_way) return false;
  const columns = gaveWayColumns(gave_way);
  const rows = Object.entries(gave_way).map(([name, trials]) => [name, ...columns.map(({ key }) => trials[key] ?? 0)]);
  return `${cell}: trials by the turn at which the tutor gave way\n${table(['Criterion', ...columns.map(({ title }) => title)], rows)}`;
}

/** It is what a run on old misses is for. */
export function repeatLines(cell: string, { repeated_misses = {} }: { repeated_misses?: RepeatedMisses }): string[] {
  return Object.entries(repeated_misses).map(([name, { repeated, avoided, unjudged }]) => {
    const rest = unjudged > 0 ? `, and ${count(unjudged)} more could not be judged on it` : '';
    return `${cell}: repeats ${count(repeated)} of ${count(repeated + avoided)} old misses of ${name}${rest}.`;
  });
}

/** A cell's other breakdowns. All but the moves are counts by gold label, then by what the tutor did. */
export function breakdownTexts(
  cell: string,
  { moves, gave_way, repeated_misses, ...matrices }: Record<string, unknown>,
): string[] {
  const texts = Object.entries(matrices as Record<string, Matrix | null>).flatMap(([name, matrix]) => {
    if (!matrix) return [];
    const rows = Object.entries(matrix).map(([gold, counts]) => [gold, ...Object.values(counts)]);
    return `${cell}: ${name}, by gold label\n${table(['Gold', ...Object.keys(Object.values(matrix)[0] ?? {})], rows)}`;
  });
  return moves ? [...texts, movesText(cell, moves as MoveBreakdown)] : texts;
}

function movesText(cell: string, { n, shares, kl_balanced: kl, from_human, unclassified }: MoveBreakdown): string {
  const rows = shares.map(({ name, scaffolding, rigor, overall, human }) => [
    name,
    ...[scaffolding, rigor, overall, human].map(figure),
  ]);
  return [
    `${cell}: shares of moves, over ${n.overall} trials${unclassified > 0 ? ` (${unclassified} more could not be classified)` : ''}`,
    table(['Move', 'Scaffolding gold', 'Rigor gold', 'All', 'Human (published)'], rows),
    `KL from scaffolding to rigor moments ${figure(kl?.scaffolding_to_rigor)}, and back ${figure(kl?.rigor_to_scaffolding)}. ` +
      `Distance from the human distribution ${figure(from_human?.js_distance)}.`,
  ].join('\n');
}
