import { Controller } from '@nestjs/common';
import { InputError } from '@tutorgauge/domain';
import { VoteRepository } from '@tutorgauge/store';
import { Input, Operation, type InputOf, type OutputOf } from '../http/operation';
import { Jobs } from '../jobs/jobs';
import { ModelChoice } from '../planning/model-choice';
import { Collections } from './collections';
import { Voting } from './voting';

/** Teachers make a dataset's gold labels. */
@Controller()
export class DatasetLabellingController {
  constructor(
    private readonly collections: Collections,
    private readonly voting: Voting,
    private readonly votes: VoteRepository,
    private readonly jobs: Jobs,
    private readonly choice: ModelChoice,
  ) {}

  @Operation()
  listDatasetCollections(@Input() input: InputOf<'listDatasetCollections'>): OutputOf<'listDatasetCollections'> {
    return this.collections.listDatasets(input.visitor, input.query);
  }

  @Operation()
  getDatasetCollection(@Input() input: InputOf<'getDatasetCollection'>): OutputOf<'getDatasetCollection'> {
    return this.collections.dataset(input.visitor, input.name);
  }

  @Operation()
  async listDatasetTasks(@Input() input: InputOf<'listDatasetTasks'>): OutputOf<'listDatasetTasks'> {
    return this.voting.list(await this.collections.dataset(input.visitor, input.name), input);
  }

  @Operation()
  async getDatasetTask(@Input() input: InputOf<'getDatasetTask'>): OutputOf<'getDatasetTask'> {
    return this.voting.task(await this.collections.dataset(input.visitor, input.name), input);
  }

  @Operation()
  async saveDatasetVote(@Input() input: InputOf<'saveDatasetVote'>): OutputOf<'saveDatasetVote'> {
    return this.voting.save(await this.collections.dataset(input.visitor, input.name), input);
  }

  @Operation()
  async withdrawDatasetVote(@Input() input: InputOf<'withdrawDatasetVote'>): OutputOf<'withdrawDatasetVote'> {
    const { part } = input.query;
    await this.voting.withdraw(await this.collections.dataset(input.visitor, input.name), input, part);
    return { part };
  }

  @Operation()
  async getDatasetProgress(@Input() { visitor, name }: InputOf<'getDatasetProgress'>): OutputOf<'getDatasetProgress'> {
    return this.voting.progress(await this.collections.dataset(visitor, name), visitor);
  }

  @Operation()
  async freezeVotes(@Input() { visitor, name, body }: InputOf<'freezeVotes'>): OutputOf<'freezeVotes'> {
    const { owner } = await this.collections.dataset(visitor, name);
    if ((await this.votes.handedIn(owner)).length === 0)
      throw new InputError('No teacher has handed in an answer yet, so there is nothing to freeze.');
    const { persona, ...others } = body.models;
    if (Object.keys(others).length > 0) throw new InputError('The only model that freezing can use is "persona".');
    const model = persona === undefined ? undefined : this.choice.languageModel(visitor, persona, 'persona');
    const input = { dataset_id: owner.id, models: { ...(model && { persona: model }) } };
    return this.jobs.start(visitor, 'freeze', { input, needs: { ingestion: model ? [model] : [] } });
  }
}
