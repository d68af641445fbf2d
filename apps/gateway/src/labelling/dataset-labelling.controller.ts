import { Controller } from '@nestjs/common';
import { InputError } from '@tutorgauge/domain';
import { VoteRepository } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { JobService } from '../jobs/job.service';
import { ModelService } from '../planning/model.service';
import { CollectionService } from './collection.service';
import { VoteService } from './vote.service';

/** Teachers make a dataset's gold labels. */
@Controller()
export class DatasetLabellingController {
  constructor(
    private readonly collections: CollectionService,
    private readonly voting: VoteService,
    private readonly votes: VoteRepository,
    private readonly jobs: JobService,
    private readonly choice: ModelService,
  ) {}

  @Operation()
  listDatasetCollections(@Input() input: RouteInput<'listDatasetCollections'>): RouteOutput<'listDatasetCollections'> {
    return this.collections.listDatasets(input.principal, input.query);
  }

  @Operation()
  getDatasetCollection(@Input() input: RouteInput<'getDatasetCollection'>): RouteOutput<'getDatasetCollection'> {
    return this.collections.dataset(input.principal, input.name);
  }

  @Operation()
  async listDatasetTasks(@Input() input: RouteInput<'listDatasetTasks'>): RouteOutput<'listDatasetTasks'> {
    return this.voting.list(await this.collections.dataset(input.principal, input.name), input);
  }

  @Operation()
  async getDatasetTask(@Input() input: RouteInput<'getDatasetTask'>): RouteOutput<'getDatasetTask'> {
    return this.voting.task(await this.collections.dataset(input.principal, input.name), input);
  }

  @Operation()
  async saveDatasetVote(@Input() input: RouteInput<'saveDatasetVote'>): RouteOutput<'saveDatasetVote'> {
    return this.voting.save(await this.collections.dataset(input.principal, input.name), input);
  }

  @Operation()
  async withdrawDatasetVote(@Input() input: RouteInput<'withdrawDatasetVote'>): RouteOutput<'withdrawDatasetVote'> {
    await this.voting.withdraw(await this.collections.dataset(input.principal, input.name), input);
    return { part: input.query.part };
  }

  @Operation()
  async getDatasetProgress(
    @Input() { principal, name }: RouteInput<'getDatasetProgress'>,
  ): RouteOutput<'getDatasetProgress'> {
    return this.voting.progress(await this.collections.dataset(principal, name), principal);
  }

  @Operation()
  async freezeVotes(@Input() { principal, name, body }: RouteInput<'freezeVotes'>): RouteOutput<'freezeVotes'> {
    const { owner } = await this.collections.dataset(principal, name);
    if ((await this.votes.handedIn(owner)).length === 0)
      throw new InputError('No teacher has handed in an answer yet, so there is nothing to freeze.');
    const { persona, ...others } = body.models;
    if (Object.keys(others).length > 0) throw new InputError('The only model that freezing can use is "persona".');
    const model = persona === undefined ? undefined : this.choice.languageModel(principal, persona, 'persona');
    const input = { dataset_id: owner.id, models: { ...(model && { persona: model }) } };
    return this.jobs.start(principal, 'freeze', { input, needs: { ingestion: model ? [model] : [] } });
  }
}
