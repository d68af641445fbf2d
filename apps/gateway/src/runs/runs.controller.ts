import { Readable } from 'node:stream';
import { Controller, StreamableFile } from '@nestjs/common';
import { InputError, type Plan, type RunRequest } from '@tutorgauge/domain';
import { requireVarsTaken } from '@tutorgauge/models';
import { calledModels, planRejudge, planRun, planScore } from '@tutorgauge/planning';
import { CancellationService, DeletionService } from '@tutorgauge/runtime';
import { RunLifecycle, RunRepository, type DatasetRow } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { DatasetService } from '../datasets/dataset.service';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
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
  async createRun(@Input() { principal, body }: RouteInput<'createRun'>): RouteOutput<'createRun'> {
    const dataset = await this.datasets.get(principal, body.dataset);
    return this.starter.start(principal, dataset, this.plan(principal, dataset, body), body);
  }

  @Operation()
  async dryRun(@Input() { principal, body }: RouteInput<'dryRun'>): RouteOutput<'dryRun'> {
    const dataset = await this.datasets.get(principal, body.dataset);
    return this.estimates.estimate(dataset, this.plan(principal, dataset, body), body);
  }

  @Operation()
  async scoreConversations(
    @Input() { principal, body }: RouteInput<'scoreConversations'>,
  ): RouteOutput<'scoreConversations'> {
    const dataset = await this.datasets.get(principal, body.dataset);
    return this.starter.start(principal, dataset, planScore(this.choice.catalog(principal), dataset, body), body);
  }

  @Operation()
  async dryScore(@Input() { principal, body }: RouteInput<'dryScore'>): RouteOutput<'dryScore'> {
    const dataset = await this.datasets.get(principal, body.dataset);
    const plan = planScore(this.choice.catalog(principal), dataset, body);
    return this.estimates.estimate(dataset, plan, body);
  }

  @Operation()
  async resumeRun(@Input() { principal, id, body }: RouteInput<'resumeRun'>): RouteOutput<'resumeRun'> {
    return this.starter.resume(principal, await this.runs.get(principal.project.id, id), body);
  }

  @Operation()
  async rejudgeRun(@Input() { principal, id, body }: RouteInput<'rejudgeRun'>): RouteOutput<'rejudgeRun'> {
    const run = await this.runs.get(principal.project.id, id);
    if (!run.finished_at) throw new InputError(`Run ${id} is ${run.status}. Let it finish before it is judged again.`);
    return this.starter.start(principal, run.dataset, planRejudge(this.choice.catalog(principal), run, body), body);
  }

  @Operation()
  async dryRejudge(@Input() { principal, id, body }: RouteInput<'dryRejudge'>): RouteOutput<'dryRejudge'> {
    const run = await this.runs.get(principal.project.id, id);
    return this.estimates.estimate(run.dataset, planRejudge(this.choice.catalog(principal), run, body), body);
  }

  @Operation()
  async editRun(@Input() { principal: { project }, id, body }: RouteInput<'editRun'>): RouteOutput<'editRun'> {
    await this.lifecycle.rename((await this.runs.get(project.id, id)).id, body);
    return this.views.view(await this.runs.get(project.id, id));
  }

  @Operation()
  async pauseRun(@Input() { principal: { project }, id }: RouteInput<'pauseRun'>): RouteOutput<'pauseRun'> {
    await this.cancellation.pause((await this.runs.get(project.id, id)).id, 'It was paused on request.');
    return this.views.view(await this.views.current(project.id, id));
  }

  @Operation()
  async cancelRun(@Input() { principal: { project }, id }: RouteInput<'cancelRun'>): RouteOutput<'cancelRun'> {
    await this.cancellation.cancel([(await this.runs.get(project.id, id)).id]);
    return this.views.view(await this.views.current(project.id, id));
  }

  @Operation()
  async deleteRun(@Input() { principal, id }: RouteInput<'deleteRun'>): RouteOutput<'deleteRun'> {
    const { kept } = await this.deletion.deleteRuns([(await this.runs.get(principal.project.id, id)).id]);
    if (kept.length > 0) throw batchConflict();
    return { id };
  }

  @Operation()
  async followRun(@Input() { principal, id, response }: RouteInput<'followRun'>): Promise<StreamableFile> {
    const events = Readable.from(this.feed.streamEvents(await this.runs.get(principal.project.id, id)));
    response.set('x-accel-buffering', 'no').on('close', () => events.destroy());
    return new StreamableFile(events, { type: 'text/event-stream' }).setErrorHandler(() => void response.destroy());
  }

  private plan(principal: Principal, dataset: DatasetRow, request: RunRequest): Plan {
    const plan = planRun(this.choice.catalog(principal, request.vars), dataset, request);
    requireVarsTaken(calledModels(plan).tutor, request.vars);
    return plan;
  }
}
