import { Injectable } from '@nestjs/common';
import { InputError, type Gate, type GateRequest, type Metric } from '@tutorgauge/domain';
import { decisionCaveats, requireComparable, sharedMetrics } from '@tutorgauge/planning';
import { Scoring } from '@tutorgauge/scorers';
import { estimate, gate, hasFewFailures, sumMarks, computeValue, type GateInput } from '@tutorgauge/stats';
import { CellService, cellView, formatCells, type Cell, type ScoredCell } from './cell.service';
import { Clusters } from './clusters';
import { findCounterpart, pairedClusters } from './pairing';

@Injectable()
export class GateService {
  constructor(private readonly cells: CellService) {}

  /** Holds when it holds for every cell that was named. */
  async check(projectId: string, { run, min = {}, baseline, margin }: GateRequest): Promise<Gate> {
    const tested = await this.cells.named(projectId, run);
    const baselines = baseline === undefined ? null : await this.cells.named(projectId, baseline);
    const { metrics } = Scoring.load(tested[0]!.run.plan);
    const minimums = Object.entries(min).map(([name, at_least]) => ({ metric: gateable(metrics, name), at_least }));
    const cells: Gate['cells'] = [];
    for (const named of tested) {
      const cell = await this.cells.scored(named);
      const before = baselines && (await this.cells.scored(requireBaseline(cell, baselines)));
      const clusters = new Clusters();
      for (const { cluster, marks } of cell.items.values()) clusters.add(cluster, marks);
      const { checks } = gate({
        ...cell.counts,
        minimums: minimums.map((minimum) => ({ ...minimum, estimate: estimate(minimum.metric, clusters.list()) })),
        baseline: before ? against(before, cell) : undefined,
        margin,
      });
      const all = [...unfinished(cell), ...(before ? [...unfinished(before), ...unsound(before)] : []), ...checks];
      const holds = all.every((check) => check.holds);
      cells.push({
        ...cellView(cell, cell.counts),
        holds,
        baseline: before && cellView(before, before.counts),
        checks: all,
      });
    }
    const runs = [...tested, ...(baselines ?? [])].map((cell) => cell.run);
    const caveats = decisionCaveats(runs);
    if (minimums.length === 0 && !baselines)
      caveats.push({ code: 'no_threshold', text: 'With no --min or --baseline, no score was checked.' });
    return { holds: cells.every(({ holds }) => holds), cells, caveats };
  }
}

function gateable(metrics: Metric[], name: string): Metric {
  const metric = metrics.find((known) => known.name === name);
  if (metric?.lowerIsBetter) throw new InputError(`A lower ${name} is better, so a minimum cannot gate it.`);
  if (metric) return metric;
  throw new InputError(
    `This run has no metric "${name}". Choose from ${metrics.map((known) => known.name).join(', ')}.`,
  );
}

function requireBaseline(cell: Cell, baselines: Cell[]): Cell {
  const baseline = findCounterpart(cell, baselines);
  if (!baseline)
    throw new InputError(
      `It is not clear what the baseline of ${formatCells([cell])} is. Name one of ${formatCells(baselines)}.`,
    );
  requireComparable(baseline, cell);
  return baseline;
}

/** The headline metrics that both runs share, without those that neither side has, as when a dataset lacks their gold. */
function against(before: ScoredCell, cell: ScoredCell): GateInput['baseline'] {
  const totals = [before, cell].map(({ items }) => sumMarks([...items.values()].map(({ marks }) => marks)));
  const headline = sharedMetrics([before.run.plan, cell.run.plan]).filter((metric) => metric.headline);
  const measured = headline.filter((metric) => totals.some((side) => computeValue(metric, side) !== null));
  const clusters = pairedClusters(before, cell);
  return (measured.length > 0 ? measured : headline).map((metric) => ({ metric, clusters }));
}

function unfinished({ run }: Cell): Gate['cells'][number]['checks'] {
  return run.finished_at
    ? []
    : [{ kind: 'finished', metric: null, holds: false, text: `Run ${run.id} is ${run.status}, not finished.` }];
}

function unsound({ counts }: ScoredCell): Gate['cells'][number]['checks'] {
  const text = `${counts.failed} of the baseline's ${counts.planned} trials failed, too many to compare with. Resume it first.`;
  return hasFewFailures(counts) ? [] : [{ kind: 'baseline_failures', metric: null, holds: false, text }];
}
