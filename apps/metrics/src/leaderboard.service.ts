import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { benchmarkNamed, metricInfo } from '@tutorgauge/benchmarks';
import {
  InputError,
  type Board,
  type CellScores,
  type Leaderboard,
  type LeaderboardQuery,
  type Metric,
} from '@tutorgauge/domain';
import { difference, hasFewFailures } from '@tutorgauge/stats';
import { CallRepository, RunRepository } from '@tutorgauge/store';
import { costPerConversation, identityOf, isAtAddress, modelIdentity } from '@tutorgauge/runtime';
import { CellService, cellView, partsOf, type Cell, type ScoredCell } from './cell.service';
import { caveatsAbout, conditionsOf, isReference, pairedClusters, type Conditions } from './pairing';

/** The newest runs and cells are ranked, up to these limits. */
const MAX_RUNS = 500;
const MAX_CELLS = 200;

const scoresOf = ({ run, index }: Cell): CellScores => run.summary!.cells[index]!;

@Injectable()
export class LeaderboardService {
  constructor(
    private readonly runs: RunRepository,
    private readonly calls: CallRepository,
    private readonly cells: CellService,
  ) {}

  async rank(projectId: string, { dataset, metric, ties }: LeaderboardQuery): Promise<Leaderboard> {
    const { items: runs } = await this.runs.list(projectId, { limit: MAX_RUNS }, { dataset, finished: true });
    const cells = newestOfEach(runs.flatMap((run) => run.plan.cells.map((_, index) => ({ run, index })))).slice(
      0,
      MAX_CELLS,
    );
    const boards = await Promise.all(groupsOf(cells).map((group) => this.board(group, metric, ties !== 'false')));
    if (metric !== undefined && boards.length > 0 && boards.every(({ ranked_by }) => ranked_by !== metric)) {
      throw new InputError(
        `No benchmark of these runs has a metric "${metric}". \`runs show ID --json\` lists a run's.`,
      );
    }
    return { boards };
  }

  private async board(group: Cell[], asked: string | undefined, withTies: boolean): Promise<Board> {
    const [first] = group as [Cell];
    const { name, scoring, results } = benchmarkNamed(first.run.plan.benchmark);
    const valueIn = (cell: Cell, { name }: Metric): number | null => scoresOf(cell).metrics[name]?.value ?? null;
    const metric =
      scoring.metrics.find((known) => known.name === asked) ??
      scoring.metrics.find((known) => known.headline && group.some((cell) => valueIn(cell, known) !== null)) ??
      scoring.metrics[0]!;
    const merit = (cell: Cell): number => (valueIn(cell, metric) ?? NaN) * (metric.lowerIsBetter ? -1 : 1);
    const ranked = group
      .filter((cell) => !isReference(cell) && !Number.isNaN(merit(cell)) && hasFewFailures(scoresOf(cell)))
      .sort((a, b) => merit(b) - merit(a));
    const ranks = ranked.map((cell) => ranked.findIndex((other) => merit(other) === merit(cell)) + 1);
    const ties = withTies
      ? await tiesAmong(await Promise.all(ranked.map((cell) => this.cells.scored(cell))), metric)
      : [];

    const rows = [...ranked, ...group.filter((cell) => !ranked.includes(cell))].map(async (cell, place) => {
      const scores = scoresOf(cell);
      const spending = (await this.calls.spendingOf(cell.run.id)).filter((part) => part.cell === cell.index);
      const shown = scoring.metrics.filter((known) => known.headline || known === metric);
      return {
        ...cellView(cell, scores),
        rank: ranks[place] ?? null,
        tied_with: [...new Set(ties[place]?.map((other) => ranks[other]!))].sort((a, b) => a - b),
        metrics: Object.fromEntries(
          Object.entries(scores.metrics).filter(([key]) => shown.some((known) => known.name === key)),
        ),
        cost_per_conversation_usd: costPerConversation(cell.run, spending, scores),
      };
    });
    const { dataset, ...shared } = settingOf(first);
    return {
      benchmark: name,
      dataset: dataset!.text,
      shared: Object.fromEntries(Object.entries(shared).map(([condition, { text }]) => [condition, text])),
      ranked_by: metric.name,
      metric_info: scoring.metrics.map(metricInfo),
      rows: await Promise.all(rows),
      published: results.published,
      caveats: caveatsAbout(group.map(({ run }) => run)),
    };
  }
}

/** All that the cells of one board share. */
function settingOf(cell: Cell): Conditions {
  const { sample, settings, imported, repeats } = cell.run.plan;
  const { taxonomy, ...decisive } = settings;
  // Nothing says how another tool drew its sample, so part of a dataset is ranked only within its own import.
  const items = imported ? Math.round(scoresOf(cell).planned / repeats) : (sample ?? cell.run.dataset.items);
  const drawn = items === cell.run.dataset.items ? 'all' : `${items}${imported ? `, as in run ${cell.run.id}` : ''}`;
  const options = Object.entries({ sample: drawn, ...decisive }).map(([name, value]) => [
    name,
    { id: String(value), text: String(value) },
  ]);
  return { ...conditionsOf(cell.run, !isReference(cell)), ...(Object.fromEntries(options) as Conditions) };
}

const idOf = (conditions: Conditions, without?: string): string =>
  identityOf(
    Object.fromEntries(Object.entries(conditions).flatMap(([name, { id }]) => (name === without ? [] : [[name, id]]))),
  );

/** A rerun replaces its forerunner, unless too much of it failed, or the tutor is at an address and so may have been another. */
function newestOfEach(cells: Cell[]): Cell[] {
  const newest = new Map<string, Cell>();
  for (const cell of cells) {
    const { tutor, mode } = partsOf(cell);
    const key = identityOf([idOf(settingOf(cell)), modelIdentity(tutor), mode, isAtAddress(tutor) && cell.run.id]);
    const kept = newest.get(key);
    if (!kept || (!hasFewFailures(scoresOf(kept)) && hasFewFailures(scoresOf(cell)))) newest.set(key, cell);
  }
  return [...newest.values()];
}

/** The human reference meets no simulated student, so it joins every board that differs from it in that alone. */
function groupsOf(cells: Cell[]): Cell[][] {
  const groups = new Map<string, Cell[]>();
  for (const cell of cells.toSorted((a, b) => Number(isReference(a)) - Number(isReference(b)))) {
    const id = idOf(settingOf(cell));
    const joined = [...groups.values()].filter(
      ([first]) => idOf(settingOf(first!), isReference(cell) ? 'student' : undefined) === id,
    );
    if (joined.length === 0) groups.set(id, [cell]);
    for (const group of joined) group.push(cell);
  }
  return [...groups.values()];
}

/** For each cell, the places of those that a paired comparison cannot tell it from. */
async function tiesAmong(cells: ScoredCell[], metric: Metric): Promise<number[][]> {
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
