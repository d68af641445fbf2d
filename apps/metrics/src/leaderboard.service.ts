import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError, type Board, type Leaderboard, type LeaderboardQuery } from '@tutorgauge/domain';
import { agreeingMetrics, costPerConversation, decisionCaveats } from '@tutorgauge/planning';
import { metricInfo } from '@tutorgauge/scorers';
import { CallRepository, RunRepository } from '@tutorgauge/store';
import { CellService, cellView, listCells, type Cell } from './cell.service';
import {
  chooseMetric,
  finalScores,
  findTies,
  groupIntoBoards,
  keepNewest,
  rankCells,
  readConditions,
  whyUnranked,
} from './ranking';

/** The newest runs and cells are ranked, up to these limits. */
const MAX_RUNS = 500;
const MAX_CELLS = 200;

@Injectable()
export class LeaderboardService {
  constructor(
    private readonly runs: RunRepository,
    private readonly calls: CallRepository,
    private readonly cells: CellService,
  ) {}

  async rank(projectId: string, { dataset, metric, ties }: LeaderboardQuery): Promise<Leaderboard> {
    const { items: runs } = await this.runs.list(projectId, { limit: MAX_RUNS }, { dataset, finished: true });
    const all = runs.flatMap(listCells);
    const groups = groupIntoBoards(keepNewest(all, metric).slice(0, MAX_CELLS), metric);
    const boards = (await Promise.all(groups.map((group) => this.board(group, metric, ties !== 'false')))).flat();
    if (metric !== undefined && boards.length > 0 && boards.every(({ ranked_by }) => ranked_by !== metric)) {
      throw new InputError(
        `No benchmark of these runs has a metric "${metric}". \`runs show ID --json\` lists a run's.`,
      );
    }
    return { boards };
  }

  /** None if its cells' scorers agree on no metric. */
  private async board(group: Cell[], asked: string | undefined, withTies: boolean): Promise<Board | []> {
    const [first] = group as [Cell];
    const { name, upstream } = benchmarkNamed(first.run.plan.benchmark);
    const metrics = agreeingMetrics([...new Set(group.map(({ run }) => run.plan))]);
    const metric = chooseMetric(group, metrics, asked);
    if (!metric) return [];
    const ranking = rankCells(group, metric);
    const ranked = ranking.map(({ cell }) => cell);
    const ties = withTies
      ? await findTies(await Promise.all(ranked.map((cell) => this.cells.scored(cell))), metric)
      : [];
    const shown = metrics.filter((known) => known.headline || known === metric).map((known) => known.name);
    const rows = [...ranked, ...group.filter((cell) => !ranked.includes(cell))].map(async (cell, place) => {
      const scores = finalScores(cell);
      const spending = (await this.calls.sumSpending(cell.run.id)).filter((part) => part.cell === cell.index);
      return {
        ...cellView(cell, scores),
        rank: ranking[place]?.rank ?? null,
        unranked: whyUnranked(cell, metric),
        tied_with: [...new Set(ties[place]?.map((other) => ranking[other]!.rank))].sort((a, b) => a - b),
        metrics: Object.fromEntries(Object.entries(scores.metrics).filter(([key]) => shown.includes(key))),
        cost_per_conversation_usd: costPerConversation(cell, spending, scores),
      };
    });
    const { dataset, ...shared } = readConditions(first);
    return {
      benchmark: name,
      dataset: dataset!.text!,
      shared: Object.fromEntries(
        Object.entries(shared).flatMap(([condition, { text }]) => (text ? [[condition, text]] : [])),
      ),
      ranked_by: metric.name,
      metric_info: metrics.map(metricInfo),
      rows: await Promise.all(rows),
      published: upstream?.published ?? [],
      caveats: decisionCaveats(group.map(({ run }) => run)),
    };
  }
}
