import { Readable } from 'node:stream';
import { Controller, StreamableFile } from '@nestjs/common';
import { InputError } from '@tutorgauge/domain';
import { planRejudge, planRun } from '@tutorgauge/planning';
import { CancellationService, DeletionService } from '@tutorgauge/runtime';
import { RunLifecycle, RunRepository } from '@tutorgauge/store';
import { DatasetService } from '../datasets/dataset.service';
import { Input, Operation, type InputOf, type OutputOf } from '../http/operation';
import { ModelService } from '../planning/model.service';
import { batchConflict } from './batch-conflict';
import { EstimateService } from './estimate.service';
import { ProgressFeed } from './progress-feed';
import { RunViews } from './run-views';
import { RunService } from './run.service';

/** Starts, follows and stops runs. */
@Controller()
export class RunsController {
  constructor(
    private readonly runs: RunRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly datasets: DatasetService,
    private readonly choice: ModelService,
    private readonly starter: RunService,
    private readonly estimates: EstimateService,
    private readonly views: RunViews,
    private readonly cancellation: CancellationService,
    private readonly deletion: DeletionService,
    private readonly feed: ProgressFeed,
  ) {}

  @Operation()
  async createRun(@Input() { principal, body }: InputOf<'createRun'>): OutputOf<'createRun'> {
    const dataset = await this.datasets.get(principal, body.dataset);
    return this.starter.start(principal, dataset, planRun(this.choice.catalog(principal), dataset, body), body);
  }

  @Operation()
  async dryRun(@Input() { principal, body }: InputOf<'dryRun'>): OutputOf<'dryRun'> {
    const dataset = await this.datasets.get(principal, body.dataset);
    return this.estimates.estimate(
      dataset,
      planRun(this.choice.catalog(principal), dataset, body),
      body.batch ?? false,
    );
  }

  @Operation()
  async resumeRun(@Input() { principal, id, body }: InputOf<'resumeRun'>): OutputOf<'resumeRun'> {
    return this.starter.resume(principal, await this.runs.get(principal.project.id, id), body);
  }

  @Operation()
  async rejudgeRun(@Input() { principal, id, body }: InputOf<'rejudgeRun'>): OutputOf<'rejudgeRun'> {
    const run = await this.runs.get(principal.project.id, id);
    if (!run.finished_at) throw new InputError(`Run ${id} is ${run.status}. Let it finish before it is judged again.`);
    return this.starter.start(principal, run.dataset, planRejudge(this.choice.catalog(principal), run, body), body);
  }

  @Operation()
  async dryRejudge(@Input() { principal, id, body }: InputOf<'dryRejudge'>): OutputOf<'dryRejudge'> {
    const run = await this.runs.get(principal.project.id, id);
    return this.estimates.estimate(
      run.dataset,
      planRejudge(this.choice.catalog(principal), run, body),
      body.batch ?? false,
    );
  }

  @Operation()
  async pauseRun(@Input() { principal: { project }, id }: InputOf<'pauseRun'>): OutputOf<'pauseRun'> {
    await this.lifecycle.pause((await this.runs.get(project.id, id)).id, 'It was paused on request.');
    return this.views.view(await this.views.current(project.id, id));
  }

  @Operation()
  async cancelRun(@Input() { principal: { project }, id }: InputOf<'cancelRun'>): OutputOf<'cancelRun'> {
    await this.cancellation.cancel([(await this.runs.get(project.id, id)).id]);
    return this.views.view(await this.views.current(project.id, id));
  }

  @Operation()
  async deleteRun(@Input() { principal, id }: InputOf<'deleteRun'>): OutputOf<'deleteRun'> {
    const { kept } = await this.deletion.deleteRuns([(await this.runs.get(principal.project.id, id)).id]);
    if (kept.length > 0) throw batchConflict();
    return { id };
  }

  @Operation()
  async followRun(@Input() { principal, id, response }: InputOf<'followRun'>): Promise<StreamableFile> {
    const events = Readable.from(this.feed.eventsOf(await this.runs.get(principal.project.id, id)));
    response.set('x-accel-buffering', 'no').on('close', () => events.destroy());
    return new StreamableFile(events, { type: 'text/event-stream' }).setErrorHandler(() => void response.destroy());
  }
}
