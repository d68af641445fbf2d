import { Injectable } from '@nestjs/common';
import { benchmarkNamed, findSource } from '@tutorgauge/benchmarks';
import type { BuildContext, Building, JobInputs } from '@tutorgauge/domain';
import { createAsk, CallService, type CallAccount } from '@tutorgauge/runtime';
import { Worker } from '@tutorgauge/service';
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

@Injectable()
export class BuildService {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly datasets: DatasetRepository,
    private readonly items: ItemRepository,
    private readonly votes: VoteRepository,
    private readonly writer: DatasetWriterService,
    private readonly sealer: Sealer,
    private readonly callService: CallService,
    private readonly worker: Worker,
  ) {}

  async build(
    { id, project_id, upload_id, input }: HeldJob<JobInputs['dataset']>,
    account: CallAccount,
  ): Promise<JobResult> {
    const { files } = await this.uploads.open(project_id, upload_id);
    const { benchmark, source } = findSource(files, input.task);
    const building = source.build(
      { files, options: input.options },
      this.createBuildContext(project_id, input.models, account),
    );
    const draft = { project_id, name: input.name, benchmark: benchmark.name, job_id: id };
    return { result: datasetView(await this.writer.save(draft, building, this.worker.stopping)) };
  }

  /** Builds the next version of a dataset from teachers' votes, which stay with the version that they were cast on. */
  async freeze({ id, project_id, input }: HeldJob<JobInputs['freeze']>, account: CallAccount): Promise<JobResult> {
    const dataset = await this.datasets.byId(input.dataset_id);
    const { name, version, benchmark } = dataset;
    const votes = await this.votes.handedIn({ type: 'dataset', id: dataset.id });
    const [stored, context] = [this.items.open(dataset), this.createBuildContext(project_id, input.models, account)];
    async function* building(): Building {
      const built = yield* benchmarkNamed(benchmark).labelling!.datasets.freeze(stored, votes, context);
      const labelled_from = { name, version, content_hash: stored.content_hash };
      return { ...built, provenance: { ...built.provenance, labelled_from } };
    }
    const draft = { project_id, name, benchmark, job_id: id };
    return { result: datasetView(await this.writer.save(draft, building(), this.worker.stopping)) };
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
