import { Readable } from 'node:stream';
import { Controller, type StreamableFile } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError, type Vote } from '@tutorgauge/domain';
import { Log } from '@tutorgauge/service';
import { RunRepository, UploadRepository, VoteRepository } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { createZip } from '../http/zip';
import { CollectionService } from './collection.service';
import { VoteService } from './vote.service';

const LABELS_FILE = 'labels.jsonl';
const REPLAYS_AT_ONCE = 200;

/** Teachers label a run's replays, so that a judge can be measured against them. */
@Controller()
export class RunLabellingController {
  constructor(
    private readonly collections: CollectionService,
    private readonly voting: VoteService,
    private readonly votes: VoteRepository,
    private readonly runs: RunRepository,
    private readonly uploads: UploadRepository,
    private readonly log: Log,
  ) {}

  @Operation()
  listRunCollections(
    @Input() { principal, query }: RouteInput<'listRunCollections'>,
  ): RouteOutput<'listRunCollections'> {
    return this.collections.listRuns(principal, query);
  }

  @Operation()
  getRunCollection(@Input() { principal, id }: RouteInput<'getRunCollection'>): RouteOutput<'getRunCollection'> {
    return this.collections.run(principal, id);
  }

  @Operation()
  async listRunTasks(@Input() input: RouteInput<'listRunTasks'>): RouteOutput<'listRunTasks'> {
    return this.voting.list(await this.collections.run(input.principal, input.id), input);
  }

  @Operation()
  async getRunTask(@Input() input: RouteInput<'getRunTask'>): RouteOutput<'getRunTask'> {
    return this.voting.task(await this.collections.run(input.principal, input.id), input);
  }

  @Operation()
  async saveRunVote(@Input() input: RouteInput<'saveRunVote'>): RouteOutput<'saveRunVote'> {
    return this.voting.save(await this.collections.run(input.principal, input.id), input);
  }

  @Operation()
  async getRunProgress(@Input() { principal, id }: RouteInput<'getRunProgress'>): RouteOutput<'getRunProgress'> {
    return this.voting.progress(await this.collections.run(principal, id), principal);
  }

  @Operation()
  async exportLabels(@Input() { principal, id, response }: RouteInput<'exportLabels'>): Promise<StreamableFile> {
    const files = Readable.from([{ path: LABELS_FILE, content: await this.labels(principal, id) }]);
    return createZip(files, response, (error) => this.log.error('export failed', error, { run_id: id }));
  }

  @Operation()
  async uploadLabels(@Input() { principal, id }: RouteInput<'uploadLabels'>): RouteOutput<'uploadLabels'> {
    const content = Readable.from(await this.labels(principal, id), { objectMode: false });
    const files = Readable.from([{ role: 'labels', name: LABELS_FILE, content }]);
    return this.uploads.save(principal.project.id, principal.actor, files);
  }

  /** The lines of the labels file. */
  private async labels(principal: Principal, id: string): Promise<AsyncIterable<string>> {
    const { owner } = await this.collections.run(principal, id);
    const run = await this.runs.get(principal.project.id, id);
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
