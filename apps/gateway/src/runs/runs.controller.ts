import { Readable } from 'node:stream';
import { Controller, StreamableFile } from '@nestjs/common';
import { InputError } from '@tutorgauge/domain';
import { RunRepository } from '@tutorgauge/store';
import { DatasetFinder } from '../datasets/dataset-finder';
import { Input, Operation, type InputOf, type OutputOf } from '../http/operation';
import { Planner } from '../planning/planner';
import { BatchRecall } from './batch-recall';
import { DryRunner } from './dry-runner';
import { ProgressFeed } from './progress-feed';
import { RunStarter } from './run-starter';
import { RunViews } from './run-views';

/** Starts, follows and stops runs. */
@Controller()
export class RunsController {
  constructor(
    private readonly runs: RunRepository,
    private readonly datasets: DatasetFinder,
    private readonly planner: Planner,
    private readonly starter: RunStarter,
    private readonly dryRunner: DryRunner,
    private readonly views: RunViews,
    private readonly recall: BatchRecall,
    private readonly feed: ProgressFeed,
  ) {}

  @Operation()
  async createRun(@Input() { visitor, body }: InputOf<'createRun'>): OutputOf<'createRun'> {
    const dataset = await this.datasets.get(visitor, body.dataset);
    return this.starter.start(visitor, dataset, this.planner.plan(visitor, dataset, body), body);
  }

  @Operation()
  async dryRun(@Input() { visitor, body }: InputOf<'dryRun'>): OutputOf<'dryRun'> {
    const dataset = await this.datasets.get(visitor, body.dataset);
    return this.dryRunner.estimate(dataset, this.planner.plan(visitor, dataset, body), body.batch ?? false);
  }

  @Operation()
  async resumeRun(@Input() { visitor, id, body }: InputOf<'resumeRun'>): OutputOf<'resumeRun'> {
    return this.starter.resume(visitor, await this.runs.get(visitor.project.id, id), body);
  }

  @Operation()
  async rejudgeRun(@Input() { visitor, id, body }: InputOf<'rejudgeRun'>): OutputOf<'rejudgeRun'> {
    const run = await this.runs.get(visitor.project.id, id);
    if (!run.finished_at) throw new InputError(`Run ${id} is ${run.status}. Let it finish before it is judged again.`);
    return this.starter.start(visitor, run.dataset, this.planner.replan(visitor, run, body), body);
  }

  @Operation()
  async dryRejudge(@Input() { visitor, id, body }: InputOf<'dryRejudge'>): OutputOf<'dryRejudge'> {
    const run = await this.runs.get(visitor.project.id, id);
    return this.dryRunner.estimate(run.dataset, this.planner.replan(visitor, run, body), body.batch ?? false);
  }

  @Operation()
  async pauseRun(@Input() { visitor: { project }, id }: InputOf<'pauseRun'>): OutputOf<'pauseRun'> {
    await this.runs.pause((await this.runs.get(project.id, id)).id, 'It was paused on request.');
    return this.views.view(await this.views.current(project.id, id));
  }

  @Operation()
  async cancelRun(@Input() { visitor: { project }, id }: InputOf<'cancelRun'>): OutputOf<'cancelRun'> {
    await this.recall.cancel([(await this.runs.get(project.id, id)).id]);
    return this.views.view(await this.views.current(project.id, id));
  }

  @Operation()
  async deleteRun(@Input() { visitor, id }: InputOf<'deleteRun'>): OutputOf<'deleteRun'> {
    await this.recall.beforeDeleting([(await this.runs.get(visitor.project.id, id)).id]);
    await this.runs.delete(id);
    return { id };
  }

  @Operation()
  async followRun(@Input() { visitor, id, response }: InputOf<'followRun'>): Promise<StreamableFile> {
    const events = Readable.from(this.feed.eventsOf(await this.runs.get(visitor.project.id, id)));
    response.set('x-accel-buffering', 'no').on('close', () => events.destroy());
    return new StreamableFile(events, { type: 'text/event-stream' }).setErrorHandler(() => void response.destroy());
  }
}
