import { Controller } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { RunRepository, SampleRepository } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { pageOfOffers } from './collection.service';
import { SampleService } from './sample.service';
import { VoteService } from './vote.service';

/** Teachers label a random sample of a run's trials, and their labels correct the judge's figures. */
@Controller()
export class SampleLabellingController {
  constructor(
    private readonly samples: SampleService,
    private readonly stored: SampleRepository,
    private readonly voting: VoteService,
    private readonly runs: RunRepository,
    private readonly bus: Bus,
  ) {}

  @Operation()
  async drawSample(@Input() { principal, id, body }: RouteInput<'drawSample'>): RouteOutput<'drawSample'> {
    await this.samples.draw(await this.runs.get(principal.project.id, id), body);
    return this.samples.get(principal, id);
  }

  @Operation()
  listSampleCollections(@Input() input: RouteInput<'listSampleCollections'>): RouteOutput<'listSampleCollections'> {
    return pageOfOffers(
      input.query,
      (page) => this.runs.list(input.principal.project.id, page),
      (run) => this.samples.open(run),
    );
  }

  @Operation()
  getSampleCollection(@Input() input: RouteInput<'getSampleCollection'>): RouteOutput<'getSampleCollection'> {
    return this.samples.get(input.principal, input.id);
  }

  @Operation()
  async listSampleTasks(@Input() input: RouteInput<'listSampleTasks'>): RouteOutput<'listSampleTasks'> {
    return this.voting.list(await this.samples.get(input.principal, input.id), input);
  }

  @Operation()
  async getSampleTask(@Input() input: RouteInput<'getSampleTask'>): RouteOutput<'getSampleTask'> {
    return this.voting.task(await this.samples.get(input.principal, input.id), input);
  }

  @Operation()
  async saveSampleVote(@Input() input: RouteInput<'saveSampleVote'>): RouteOutput<'saveSampleVote'> {
    return this.voting.save(await this.samples.get(input.principal, input.id), input);
  }

  @Operation()
  async getSampleProgress(
    @Input() { principal, id }: RouteInput<'getSampleProgress'>,
  ): RouteOutput<'getSampleProgress'> {
    return this.voting.progress(await this.samples.get(principal, id), principal);
  }

  @Operation()
  async getCorrected(@Input() { principal, id }: RouteInput<'getCorrected'>): RouteOutput<'getCorrected'> {
    const { project_id } = await this.runs.get(principal.project.id, id);
    const cells = [];
    for (const { cell } of await this.stored.sizes(id))
      cells.push(await this.bus.ask('metrics.corrected', { project_id, run_id: id, cell }));
    return { cells };
  }
}
