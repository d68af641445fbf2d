import { Injectable } from '@nestjs/common';
import { benchmarkNamed, findSource } from '@tutorgauge/benchmarks';
import type { BuildContext, Building, JobInputs } from '@tutorgauge/domain';
import { createAsk, CallService, type CallAccount } from '@tutorgauge/runtime';
import {
  DatasetRepository,
  datasetView,
  ItemRepository,
  Sealer,
  UploadRepository,
  VoteRepository,
  type HeldJob,
  type JobResult,
} from '@tutorgauge/store';
import { DatasetWriterService } from './dataset-writer.service';
import { estimateBuild } from './dry-build';
import { MissesService } from './misses.service';
import { NameModelService } from './name-model.service';

@Injectable()
export class BuildService {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly datasets: DatasetRepository,
    private readonly items: ItemRepository,
    private readonly votes: VoteRepository,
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
    const { benchmark, build } = await this.chooseSource(project_id, upload_id, input);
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
    return { result: datasetView(await this.writer.save(draft, build(context), account.lease!.signal)) };
  }

  /** Builds the next version of a dataset from teachers' votes, which stay with the version that they were cast on. */
  async freeze(
    { id, lease, project_id, input }: HeldJob<JobInputs['freeze']>,
    account: CallAccount,
  ): Promise<JobResult> {
    const dataset = await this.datasets.byId(input.dataset_id);
    const { name, version, benchmark } = dataset;
    const votes = await this.votes.handedIn({ type: 'dataset', id: dataset.id });
    const [stored, context] = [this.items.open(dataset), this.createBuildContext(project_id, input.models, account)];
    async function* building(): Building {
      const built = yield* benchmarkNamed(benchmark).labelling!.datasets.freeze(stored, votes, context);
      const labelled_from = { name, version, content_hash: stored.content_hash };
      return { ...built, provenance: { ...built.provenance, labelled_from } };
    }
    const draft = { project_id, name, benchmark, job_id: id, lease };
    return { result: datasetView(await this.writer.save(draft, building(), account.lease!.signal)) };
  }

  private async chooseSource(
    projectId: string,
    uploadId: string | null,
    { task, options, misses, ner: nameModel }: JobInputs['dataset'],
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
    return { benchmark: benchmark.name, build: (context) => source.build({ files, options }, { ...context, ner }) };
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
