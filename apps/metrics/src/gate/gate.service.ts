import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError, type Gate, type GateCell, type GateCheck, type GateRequest, type Marks } from '@tutorgauge/domain';
import { gateCaveats } from '@tutorgauge/planning';
import { Scoring } from '@tutorgauge/scorers';
import { check, gate, hasFewFailures, overallOutcome } from '@tutorgauge/stats';
import { EventRepository } from '@tutorgauge/store';
import { CellService, cellView, type Cell, type ScoredCell } from '../cell.service';
import { Clusters } from '../clusters';
import { pairedClusters } from '../pairing';
import { BaselineService } from './baseline.service';
import { CorrectedGateService } from './corrected.service';
import { chooseGated, readLimits, readMinimums, readNamed } from './gated-metrics';
import { MissService } from './miss.service';

/** A bus message holds 1 MB. */
const MAX_REPLY_BYTES = 900_000;

const CORRECTED_CAVEAT = {
  code: 'corrected',
  text: "Only the checks that say (corrected) rest on teachers' labels. Counts of misses, and any other metric, are uncorrected.",
};

@Injectable()
export class GateService {
  constructor(
    private readonly cells: CellService,
    private readonly baselines: BaselineService,
    private readonly misses: MissService,
    private readonly corrected: CorrectedGateService,
    private readonly events: EventRepository,
  ) {}

  /** Holds when it holds for every cell that was named. */
  async check(projectId: string, request: GateRequest): Promise<Gate> {
    const tested = await this.cells.named(projectId, request.run);
    const { run } = tested[0]!;
    const scoring = Scoring.load(run.plan);
    const minimums = readMinimums(scoring.metrics, request);
    const limits = readLimits(scoring, request);
    const named = readNamed(scoring.metrics, request);
    const baselines =
      request.baseline === undefined ? [] : await this.baselines.find(projectId, request.baseline, tested, named);
    const margins = new Map(Object.entries(request.margins ?? {}));

    const cells: GateCell[] = [];
    const skipped = new Map<string, string>();
    for (const [place, one] of tested.entries()) {
      const cell = await this.cells.scored(one);
      const before = baselines[place] && (await this.cells.scored(baselines[place]));
      const chosen = before && chooseGated([before, cell], named, request.metrics !== undefined);
      for (const [name, why] of chosen?.skipped ?? []) skipped.set(name, why);
      const [clusters, pairs] = [sumByCluster(cell), before ? pairedClusters(before, cell) : []];
      const baseline =
        chosen?.gated.map((metric) => ({ metric, margin: margins.get(metric.name) ?? request.margin })) ?? [];
      const corrected = request.corrected ? await this.corrected.check(cell, before, { minimums, baseline }) : [];
      const uncorrected = baseline.filter(({ metric }) => !corrected.some((one) => one.metric === metric.name));
      const { checks } = gate({
        ...cell.counts,
        unit: benchmarkNamed(run.plan.benchmark).cluster,
        minimums: request.corrected ? [] : minimums.map((minimum) => ({ ...minimum, clusters })),
        baseline:
          chosen && (uncorrected.length > 0 || !request.corrected)
            ? uncorrected.map((one) => ({ ...one, clusters: pairs }))
            : undefined,
      });
      cells.push(toGateCell(cell, before, [...checks, ...corrected, ...(await this.misses.check(cell, limits))]));
    }

    const outcome = overallOutcome(cells);
    const checked = new Set(cells.flatMap(({ checks }) => checks.flatMap(({ metric }) => metric ?? [])));
    const caveats = gateCaveats(run, baselines[0]?.run, checked, skipped);
    if (request.corrected) caveats.unshift(CORRECTED_CAVEAT);
    const result = { holds: outcome === 'pass', outcome, public: run.dataset.built.public, cells, caveats };
    if (Buffer.byteLength(JSON.stringify(result)) > MAX_REPLY_BYTES)
      throw new InputError(`The checks of ${cells.length} cells are too many for one gate. Name some as RUN:TUTOR.`);
    if (!result.holds && !request.preview) await this.recordFailure(projectId, result);
    return result;
  }

  private recordFailure(project_id: string, { outcome, cells }: Gate): Promise<void> {
    const failed = cells.flatMap(({ checks }) => checks.filter(({ holds }) => !holds));
    const { run_id, baseline } = cells[0]!;
    const metrics = [...new Set(failed.flatMap(({ metric }) => metric ?? []))].join(',');
    const data = {
      status: outcome,
      failed_checks: failed.length,
      metrics,
      ...(baseline && { baseline_id: baseline.run_id }),
    };
    return this.events.record({ project_id, type: 'gate.failed', subject_id: run_id, data });
  }
}

function sumByCluster({ items }: ScoredCell): Marks[] {
  const clusters = new Clusters();
  for (const { cluster, marks } of items.values()) clusters.add(cluster, marks);
  return clusters.list();
}

function toGateCell(cell: ScoredCell, before: ScoredCell | undefined, onScores: GateCheck[]): GateCell {
  const checks = [...unfinished(cell), ...(before ? [...unfinished(before), ...unsound(before)] : []), ...onScores];
  const outcome = overallOutcome(checks);
  const baseline = before ? cellView(before, before.counts) : null;
  return { ...cellView(cell, cell.counts), holds: outcome === 'pass', outcome, baseline, checks };
}

function unfinished({ run }: Cell): GateCheck[] {
  return run.finished_at ? [] : [check('finished', null, 'fail', `Run ${run.id} is ${run.status}, not finished.`)];
}

function unsound({ counts }: ScoredCell): GateCheck[] {
  const text = `${counts.failed} of the baseline's ${counts.planned} trials failed, too many to compare with. Resume it first.`;
  return hasFewFailures(counts) ? [] : [check('baseline_failures', null, 'fail', text)];
}
