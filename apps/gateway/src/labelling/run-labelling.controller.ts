import { Readable } from 'node:stream';
import { Controller, type StreamableFile } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError, type Vote } from '@tutorgauge/domain';
import { Log } from '@tutorgauge/service';
import { RunRepository, UploadRepository, VoteRepository } from '@tutorgauge/store';
import type { Visitor } from '../access/doorkeeper';
import { Input, Operation, type InputOf, type OutputOf } from '../http/operation';
import { zipOf } from '../http/zip';
import { Collections } from './collections';
import { Voting } from './voting';

const LABELS_FILE = 'labels.jsonl';
const REPLAYS_AT_ONCE = 200;

/** Teachers label a run's replays, so that a judge can be measured against them. */
@Controller()
export class RunLabellingController {
  constructor(
    private readonly collections: Collections,
    private readonly voting: Voting,
    private readonly votes: VoteRepository,
    private readonly runs: RunRepository,
    private readonly uploads: UploadRepository,
    private readonly log: Log,
  ) {}

  @Operation()
  listRunCollections(@Input() { visitor, query }: InputOf<'listRunCollections'>): OutputOf<'listRunCollections'> {
    return this.collections.listRuns(visitor, query);
  }

  @Operation()
  getRunCollection(@Input() { visitor, id }: InputOf<'getRunCollection'>): OutputOf<'getRunCollection'> {
    return this.collections.run(visitor, id);
  }

  @Operation()
  async listRunTasks(@Input() input: InputOf<'listRunTasks'>): OutputOf<'listRunTasks'> {
    return this.voting.list(await this.collections.run(input.visitor, input.id), input);
  }

  @Operation()
  async getRunTask(@Input() input: InputOf<'getRunTask'>): OutputOf<'getRunTask'> {
    return this.voting.task(await this.collections.run(input.visitor, input.id), input);
  }

  @Operation()
  async saveRunVote(@Input() input: InputOf<'saveRunVote'>): OutputOf<'saveRunVote'> {
    return this.voting.save(await this.collections.run(input.visitor, input.id), input);
  }

  @Operation()
  async getRunProgress(@Input() { visitor, id }: InputOf<'getRunProgress'>): OutputOf<'getRunProgress'> {
    return this.voting.progress(await this.collections.run(visitor, id), visitor);
  }

  @Operation()
  async exportLabels(@Input() { visitor, id, response }: InputOf<'exportLabels'>): Promise<StreamableFile> {
    const files = Readable.from([{ path: LABELS_FILE, content: await this.labels(visitor, id) }]);
    return zipOf(files, response, (error) => this.log.error('export failed', error, { run_id: id }));
  }

  @Operation()
  async uploadLabels(@Input() { visitor, id }: InputOf<'uploadLabels'>): OutputOf<'uploadLabels'> {
    const content = Readable.from(await this.labels(visitor, id), { objectMode: false });
    const files = Readable.from([{ role: 'labels', name: LABELS_FILE, content }]);
    return this.uploads.save(visitor.project.id, visitor.actor, files);
  }

  /** The lines of the labels file. */
  private async labels(visitor: Visitor, id: string): Promise<AsyncIterable<string>> {
    const { owner } = await this.collections.run(visitor, id);
    const run = await this.runs.get(visitor.project.id, id);
    const method = benchmarkNamed(run.plan.benchmark).labelling!.replays!;
    const byPosition = new Map<number, Vote[]>();
    for (const vote of await this.votes.handedIn(owner))
      if (!byPosition.get(vote.position)?.push(vote)) byPosition.set(vote.position, [vote]);
    if (byPosition.size === 0) throw new InputError('No teacher has handed in labels for this run yet.');

    const { collections } = this;
    return (async function* () {
      const positions = [...byPosition.keys()].sort((a, b) => a - b);
      while (positions.length > 0) {
        const some = positions.splice(0, REPLAYS_AT_ONCE);
        for (const { position, row } of await collections.replays(run, 0, some.length, some))
          yield `${JSON.stringify(method.labelRow(row, byPosition.get(position)!))}\n`;
      }
    })();
  }
}
