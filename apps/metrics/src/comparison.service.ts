import { Injectable } from '@nestjs/common';
import {
  InputError,
  type CellComparison,
  type Comparison,
  type ComparisonRequest,
  type Counts,
  type Metric,
} from '@tutorgauge/domain';
import { decisionCaveats, requireComparable, sharedMetrics } from '@tutorgauge/planning';
import { metricInfo } from '@tutorgauge/scorers';
import { difference, hasFewFailures } from '@tutorgauge/stats';
import { CellService, cellView, formatCells, type Cell, type ScoredCell } from './cell.service';
import { canFlip, findFlips, type FlipFilter } from './flips';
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
      const { flipped, ...pair } = compareCells(
        await this.cells.scored(a),
        await this.cells.scored(b),
        metrics,
        request,
      );
      pairs.push({ ...pair, flipped: flipped.slice(0, Math.ceil(MAX_FLIPPED / matched.length)) });
    }
    const flipping = pairs[0]!.flip_metrics;
    if (request.metric !== undefined && !flipping.includes(request.metric))
      throw new InputError(`Items cannot flip on "${request.metric}". Choose one of ${flipping.join(', ')}.`);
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

/** A tutor that fails on its hardest items would look better on the rest, so the gate's limit on failures holds here too. */
function whyWithheld(sides: Record<string, Counts>, paired: number): string | null {
  const failing = Object.entries(sides)
    .filter(([, counts]) => counts.failed > 0 && !hasFewFailures(counts))
    .map(([name, { failed, planned }]) => `${failed} of ${name}'s ${planned} trials`);
  const nothing = 'No item was scored on both sides, so there is nothing to compare.';
  if (failing.length === 0) return paired === 0 ? nothing : null;
  const rest = 'The items that are left may be the easier ones, so no finding is given.';
  return `${failing.join(' and ')} failed. ${paired === 0 ? nothing : rest} Resume the run to try them again.`;
}

function compareCells(a: ScoredCell, b: ScoredCell, metrics: Metric[], only: FlipFilter): CellComparison {
  const paired = pairedItems(a, b).length;
  const clusters = pairedClusters(a, b);
  const withheld = whyWithheld({ A: a.counts, B: b.counts }, paired);
  const flipped = findFlips(a, b, metrics, only);
  const differences = metrics.map((metric) => {
    const found = difference(metric, clusters);
    return [metric.name, withheld ? { ...found, verdict: 'cannot_tell' as const, detectable: null } : found] as const;
  });
  return {
    a: cellView(a, a.counts),
    b: cellView(b, b.counts),
    paired,
    withheld,
    metrics: Object.fromEntries(differences),
    flip_metrics: metrics.filter(canFlip).map(({ name }) => name),
    flipped_count: flipped.length,
    flipped,
  };
}
