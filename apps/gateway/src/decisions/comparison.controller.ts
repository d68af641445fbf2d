import { Controller } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { NotFoundError } from '@tutorgauge/domain';
import { findDifferences } from '@tutorgauge/planning';
import { RunRepository } from '@tutorgauge/store';
import { ExcerptService } from '../datasets/excerpt.service';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';

const RECENT_RUNS = 100;

@Controller()
export class ComparisonController {
  constructor(
    private readonly bus: Bus,
    private readonly runs: RunRepository,
    private readonly excerpts: ExcerptService,
  ) {}

  @Operation()
  async compare(@Input() { principal: { project }, query }: RouteInput<'compare'>): RouteOutput<'compare'> {
    const comparison = await this.bus.ask('metrics.compare', { ...query, project_id: project.id });
    const [pair, another] = comparison.pairs;
    if (!pair || another) return comparison;
    const { dataset } = await this.runs.get(project.id, pair.a.run_id);
    const flipped = await this.excerpts.add(dataset, pair.flipped, ({ item }) => item);
    return { ...comparison, pairs: [{ ...pair, flipped }] };
  }

  @Operation()
  async listComparable(@Input() { principal, id, query }: RouteInput<'listComparable'>): RouteOutput<'listComparable'> {
    const own = { run: await this.runs.get(principal.project.id, id), index: query.cell };
    if (!own.run.plan.cells[own.index]) throw new NotFoundError(`Run ${id} has no such cell.`);
    const { items } = await this.runs.list(principal.project.id, { limit: RECENT_RUNS });
    const cells = items
      .filter(({ plan }) => plan.dataset_hash === own.run.plan.dataset_hash)
      .flatMap((run) => run.plan.cells.map((_, index) => ({ run, index })))
      .filter(({ run, index }) => run.id !== id || index !== own.index)
      // An unfinished run's summary may lag, so only a finished one is known to have scored nothing.
      .filter(({ run, index }) => !run.finished_at || run.summary!.cells[index]!.scored > 0)
      .filter((other) => findDifferences(own, other).length === 0);
    return { cells: cells.map(({ run, index }) => `${run.id}:${index + 1}`) };
  }
}
