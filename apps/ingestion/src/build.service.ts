import { Injectable } from '@nestjs/common';
import { benchmarkNamed, findSource } from '@tutorgauge/benchmarks';
import { inheritRules } from '@tutorgauge/deid';
import { InputError, type BuildContext, type Building, type JobInputs, type StoredDataset } from '@tutorgauge/domain';
import { createAsk, CallService, type CallAccount } from '@tutorgauge/runtime';
import { createBlockTest } from '@tutorgauge/sources/erasure';
import {
  BlockRepository,
  DatasetRepository,
  datasetView,
  ItemRepository,
  Sealer,
  UploadRepository,
  VoteRepository,
  type DatasetRow,
  type HeldJob,
  type JobResult,
} from '@tutorgauge/store';
import { DatasetWriterService } from './dataset-writer.service';
import { estimateBuild } from './dry-build';
import { MissesService } from './misses.service';
import { NameModelService } from './name-model.service';

async function* withProvenance(building: Building, more: object): Building {
  const built = yield* building;
  return { ...built, provenance: { ...built.provenance, ...more } };
}

@Injectable()
export class BuildService {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly datasets: DatasetRepository,
    private readonly items: ItemRepository,
    private readonly votes: VoteRepository,
    private readonly blocks: BlockRepository,
    private readonly writer: DatasetWriterService,
    private readonly misses: MissesService,
    private readonly sealer: Sealer,
    private readonly callService: CallService,
    private readonly nameModels: NameModelService,
  ) {}

  async build(
    { id, lease, project_id, upload_id, input }: HeldJob<JobInputs['dataset']>,
    account: CallAccount,
  ): Promise<JobResult> {
    const base = input.base && (await this.datasets.byId(input.base.dataset_id));
    const { benchmark, build } = await this.chooseSource(project_id, upload_id, input, base && this.items.open(base));
    const context = this.createBuildContext(project_id, input.models, account);
    if (input.dry_run) {
      const estimate = await estimateBuild(
        input.models,
        (models) => build({ ...context, models }),
        account.lease!.signal,
      );
      return { result: { ...estimate, hosts: input.dry_run.hosts }, keepUpload: true };
    }
    const draft = { project_id, name: input.name, benchmark, job_id: id, lease };
    const { signal } = account.lease!;
    if (!base) return { result: datasetView(await this.writer.save(draft, build(context), signal)) };

    const building = withProvenance(build(context), { added_to: { name: base.name, version: base.version } });
    const attachment = benchmarkNamed(benchmark).labelling!.datasets.attachment!;
    const added = await this.writer.save(draft, building, signal, { dataset: base, attachment });
    if (!input.base?.refreeze) return { result: datasetView(added) };
    // The newest version is the one that a name runs, so it must not lose the moments that were frozen before.
    const frozen = await this.saveFrozen(added, { job_id: id, lease }, context, signal).catch((error: unknown) => {
      // The votes may no longer give a moment, and the lessons are added all the same.
      if (error instanceof InputError) return added;
      throw error;
    });
    return { result: datasetView(frozen) };
  }

  /** Builds the next version of a dataset from teachers' votes, which stay with the version that they were cast on. */
  async freeze(
    { id, lease, project_id, input }: HeldJob<JobInputs['freeze']>,
    account: CallAccount,
  ): Promise<JobResult> {
    const dataset = await this.datasets.byId(input.dataset_id);
    const context = this.createBuildContext(project_id, input.models, account);
    return {
      result: datasetView(await this.saveFrozen(dataset, { job_id: id, lease }, context, account.lease!.signal)),
    };
  }

  private async saveFrozen(
    dataset: DatasetRow,
    job: { job_id: string; lease: string },
    context: BuildContext,
    signal: AbortSignal,
  ): Promise<DatasetRow> {
    const { project_id, name, version, benchmark } = dataset;
    const votes = await this.votes.handedIn({ type: 'dataset', id: dataset.id });
    const stored = this.items.open(dataset);
    const building = withProvenance(benchmarkNamed(benchmark).labelling!.datasets.freeze(stored, votes, context), {
      ...inheritRules(stored.provenance),
      labelled_from: { name, version, content_hash: stored.content_hash },
    });
    return this.writer.save({ project_id, name, benchmark, ...job }, building, signal);
  }

  private async chooseSource(
    projectId: string,
    uploadId: string | null,
    { task, options, misses, ner: nameModel }: JobInputs['dataset'],
    base?: StoredDataset,
  ): Promise<{ benchmark: string; build: (context: BuildContext) => Building }> {
    if (misses)
      return {
        benchmark: task!,
        build: (context) => this.misses.cut(projectId, misses.run_id, misses.metric, context),
      };
    const { files } = await this.uploads.open(projectId, uploadId);
    const { benchmark, source } = findSource(files, task);
    // A source has a preview if it de-identifies its text.
    const ner = source.preview && (await this.nameModels.load(nameModel));
    const isBlocked = createBlockTest(this.sealer.projectKey(projectId), await this.blocks.hashes(projectId));
    return {
      benchmark: benchmark.name,
      build: (context) => source.build({ files, options, base }, { ...context, ner, isBlocked }),
    };
  }

  private createBuildContext(
    projectId: string,
    named: JobInputs['dataset']['models'],
    account: CallAccount,
  ): BuildContext {
    const models = Object.entries(named).map(
      ([task, model]) =>
        [task, { name: model.name, ask: createAsk(this.callService, account, 'ingestion', model) }] as const,
    );
    return { key: this.sealer.projectKey(projectId), models: Object.fromEntries(models) };
  }
}
