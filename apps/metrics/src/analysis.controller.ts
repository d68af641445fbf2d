import { Controller } from '@nestjs/common';
import { OnQuestion } from '@tutorgauge/bus';
import { InputError, type Answered, type Asked } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { RunRepository, TaggedTrialRepository } from '@tutorgauge/store';
import { CorrectionService } from './correction.service';
import { sliceTrials } from './slices';
import { TrendService } from './trend.service';

/** A run's metrics by tag and as teachers correct them, and a project's by date. */
@Controller()
export class AnalysisController {
  constructor(
    private readonly runs: RunRepository,
    private readonly trials: TaggedTrialRepository,
    private readonly trends: TrendService,
    private readonly corrections: CorrectionService,
  ) {}

  @OnQuestion('metrics.slices')
  async slices({
    project_id,
    run_id,
    by,
    cell,
    ...page
  }: Asked<'metrics.slices'>): Promise<Answered<'metrics.slices'>> {
    const run = await this.runs.get(project_id, run_id);
    if (cell >= run.plan.cells.length)
      throw new InputError(`Run ${run_id} has no such cell. It has ${run.plan.cells.length}.`);
    const tags = (await this.trials.tags(run)).map(({ name }) => name);
    if (!tags.includes(by)) {
      const remedy = tags.length > 0 ? `Choose from ${tags.join(', ')}.` : 'Create the dataset with --keep FIELD.';
      throw new InputError(`No item of run ${run_id} has the tag "${by}". ${remedy}`);
    }
    return sliceTrials(this.trials.sliced(run, cell, by), Scoring.load(run.plan).metrics, page);
  }

  @OnQuestion('metrics.corrected')
  async corrected({ project_id, run_id, cell }: Asked<'metrics.corrected'>): Promise<Answered<'metrics.corrected'>> {
    return this.corrections.correct({ run: await this.runs.get(project_id, run_id), index: cell });
  }

  @OnQuestion('metrics.trend')
  trend({ project_id, ...request }: Asked<'metrics.trend'>): Promise<Answered<'metrics.trend'>> {
    return this.trends.trend(project_id, request);
  }
}
