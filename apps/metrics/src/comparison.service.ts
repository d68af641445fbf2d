import { Injectable } from '@nestjs/common';
import {
  InputError,
  type CellComparison,
  type Comparison,
  type ComparisonRequest,
  type Metric,
} from '@tutorgauge/domain';
import { decisionCaveats, requireComparable, sharedMetrics } from '@tutorgauge/planning';
import { metricInfo } from '@tutorgauge/scorers';
import { difference, computeValue } from '@tutorgauge/stats';
import { CellService, cellView, formatCells, type Cell, type ScoredCell } from './cell.service';
import { findCounterpart, pairedClusters, pairedItems } from './pairing';

/** Over all pairs, so that an answer fits in one bus message. */
const MAX_FLIPPED = 1000;

@Injectable()
export class ComparisonService {
  constructor(private readonly cells: CellService) {}

  async compare(projectId: string, request: ComparisonRequest): Promise<Comparison> {
    const [as, bs] = [await this.cells.named(projectId, request.a), await this.cells.named(projectId, request.b)];
    const [{ run: runA }, { run: runB }] = [as[0]!, bs[0]!];
    const metrics = sharedMetrics([runA.plan, runB.plan]);
    const matched = pairCells(as, bs);
    const pairs: CellComparison[] = [];
    for (const [a, b] of matched) {
      requireComparable(a, b);
      const { flipped, ...pair } = compareCells(await this.cells.scored(a), await this.cells.scored(b), metrics);
      pairs.push({ ...pair, flipped: flipped.slice(0, Math.ceil(MAX_FLIPPED / matched.length)) });
    }
    return { pairs, metric_info: metrics.map(metricInfo), caveats: decisionCaveats([runA, runB]) };
  }
}

function pairCells(as: Cell[], bs: Cell[]): [Cell, Cell][] {
  const pairs = bs.flatMap((b) =>
    (bs.length === 1 ? as : [findCounterpart(b, as) ?? []].flat()).map((a): [Cell, Cell] => [a, b]),
  );
  if (pairs.length > 0) return pairs;
  throw new InputError(
    `It is not clear which cells to compare. Name one of ${formatCells(as)} and one of ${formatCells(bs)}.`,
  );
}

function compareCells(a: ScoredCell, b: ScoredCell, metrics: Metric[]): CellComparison {
  const items = pairedItems(a, b);
  const clusters = pairedClusters(a, b);
  const itemMetrics = metrics.filter((metric) => metric.headline && 'sum' in metric);
  const flipped = items.flatMap(({ key, ...pair }) => {
    const changes = itemMetrics.flatMap((metric) => {
      const [before, after] = [computeValue(metric, pair.a.marks), computeValue(metric, pair.b.marks)];
      return before === null || after === null || before === after
        ? []
        : [[metric.name, { a: before, b: after }] as const];
    });
    if (changes.length === 0) return [];
    return {
      key,
      label: pair.a.label,
      trial_a: pair.a.trial,
      trial_b: pair.b.trial,
      changes: Object.fromEntries(changes),
    };
  });
  return {
    a: cellView(a, a.counts),
    b: cellView(b, b.counts),
    paired: items.length,
    metrics: Object.fromEntries(metrics.map((metric) => [metric.name, difference(metric, clusters)])),
    flipped_count: flipped.length,
    flipped,
  };
}
