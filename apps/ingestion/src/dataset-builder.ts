import { Injectable } from '@nestjs/common';
import { benchmarkReading } from '@tutorgauge/benchmarks';
import type { JobInputs } from '@tutorgauge/domain';
import { Worker } from '@tutorgauge/service';
import { Sealer, UploadRepository, type HeldJob } from '@tutorgauge/store';
import { askerOf, Caller, DatasetStore, datasetView, type JobResult, type Payer } from '@tutorgauge/work';

@Injectable()
export class DatasetBuilder {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly store: DatasetStore,
    private readonly sealer: Sealer,
    private readonly caller: Caller,
    private readonly worker: Worker,
  ) {}

  async build({ id, project_id, upload_id, input }: HeldJob<JobInputs['dataset']>, payer: Payer): Promise<JobResult> {
    const { files } = await this.uploads.open(project_id, upload_id);
    const benchmark = benchmarkReading(files);
    const models = Object.entries(input.models).map(
      ([task, model]) => [task, { name: model.name, ask: askerOf(this.caller, payer, 'ingestion', model) }] as const,
    );
    const context = { key: this.sealer.projectKey(project_id), models: Object.fromEntries(models) };
    const building = benchmark.datasets.build({ files, options: input.options }, context);
    const draft = { project_id, name: input.name, benchmark: benchmark.name, job_id: id };
    return { result: datasetView(await this.store.save(draft, building, this.worker.stopping)) };
  }
}
