import { setImmediate as nextTurn } from 'node:timers/promises';
import { isBuiltin, LOGGED, type CellScores, type Metric } from '@tutorgauge/domain';
import {
  boardConditions,
  cellIdentity,
  conditionsIdentity,
  isAtAddress,
  isReference,
  PLAYED_CONDITIONS,
  type Conditions,
} from '@tutorgauge/planning';
import { difference, hasFewFailures } from '@tutorgauge/stats';
import { getPlannedCell, type Cell, type ScoredCell } from './cell.service';
import { pairedClusters } from './pairing';

export const finalScores = ({ run, index }: Cell): CellScores => run.summary!.cells[index]!;

export const readConditions = (cell: Cell, rankedBy?: string): Conditions =>
  boardConditions(cell, finalScores(cell).planned, rankedBy);

const readValue = (cell: Cell, { name }: Metric): number | null => finalScores(cell).metrics[name]?.value ?? null;

/** A rerun replaces the run before it, unless too much of it failed, or the tutor is at an address and may have changed. */
export function keepNewest(newestFirst: Cell[], rankedBy?: string): Cell[] {
  const newest = new Map<string, Cell>();
  for (const cell of newestFirst) {
    const parts = getPlannedCell(cell);
    const board = conditionsIdentity(readConditions(cell, rankedBy));
    const key = [board, cellIdentity(parts), isAtAddress(parts.tutor) && cell.run.id].join();
    const kept = newest.get(key);
    if (!kept || (!hasFewFailures(finalScores(kept)) && hasFewFailures(finalScores(cell)))) newest.set(key, cell);
  }
  return [...newest.values()];
}

/** The human reference meets no prompt or student, so it joins every board that differs from it in those alone. */
export function groupIntoBoards(cells: Cell[], rankedBy?: string): Cell[][] {
  const boards: { conditions: Conditions; cells: Cell[] }[] = [];
  for (const cell of cells.toSorted((a, b) => Number(isReference(a)) - Number(isReference(b)))) {
    const conditions = readConditions(cell, rankedBy);
    const ignored = isReference(cell) ? PLAYED_CONDITIONS : [];
    const id = conditionsIdentity(conditions);
    const joined = boards.filter((board) => conditionsIdentity(board.conditions, ignored) === id);
    if (joined.length === 0) boards.push({ conditions, cells: [cell] });
    for (const board of joined) board.cells.push(cell);
  }
  return boards.map((board) => board.cells);
}

/** The metric that was asked for, or else the first headline metric that has a value. */
export function chooseMetric(cells: Cell[], metrics: Metric[], asked?: string): Metric | undefined {
  return (
    metrics.find(({ name }) => name === asked) ??
    metrics.find((metric) => metric.headline && cells.some((cell) => readValue(cell, metric) !== null)) ??
    metrics[0]
  );
}

/** Why a cell stands beside the ranks. A control wins some metrics by design, which says nothing of teaching. */
export function whyUnranked(cell: Cell, metric: Metric): string | null {
  const scores = finalScores(cell);
  if (isReference(cell)) return 'a reference';
  const { tutor } = getPlannedCell(cell);
  if (isBuiltin(tutor)) return tutor.id === LOGGED ? 'a log, and no replay' : 'a control with a fixed policy';
  if (!hasFewFailures(scores)) return `${scores.failed} of ${scores.planned} trials failed`;
  return readValue(cell, metric) === null ? `no value for ${metric.title}` : null;
}

/** Best first. Equal scores share a rank. */
export function rankCells(cells: Cell[], metric: Metric): { cell: Cell; rank: number }[] {
  const merit = (cell: Cell): number => readValue(cell, metric)! * (metric.lowerIsBetter ? -1 : 1);
  const ranked = cells.filter((cell) => whyUnranked(cell, metric) === null).sort((a, b) => merit(b) - merit(a));
  return ranked.map((cell) => ({ cell, rank: ranked.findIndex((other) => merit(other) === merit(cell)) + 1 }));
}

/** For each cell, the places of those that a paired comparison cannot tell it from. */
export async function findTies(cells: ScoredCell[], metric: Metric): Promise<number[][]> {
  const ties = cells.map((): number[] => []);
  for (const [i, a] of cells.entries()) {
    for (const [j, b] of cells.slice(0, i).entries()) {
      // A large board must not hold up heartbeats and other requests.
      await nextTurn();
      if (difference(metric, pairedClusters(a, b)).verdict !== 'cannot_tell') continue;
      ties[i]!.push(j);
      ties[j]!.push(i);
    }
  }
  return ties;
}
