import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked, JobInputs } from '@tutorgauge/domain';
import type { HeldJob } from '@tutorgauge/store';
import { JobWorker, keyProblems } from '@tutorgauge/work';
import { DatasetBuilder } from './dataset-builder';
import { RunImporter } from './run-importer';

@Controller()
export class IngestionController {
  private readonly take: () => Promise<void>;

  constructor(jobs: JobWorker, builder: DatasetBuilder, importer: RunImporter) {
    this.take = jobs.at('ingestion', (job, payer) =>
      job.kind === 'import'
        ? importer.import(job as HeldJob<JobInputs['import']>)
        : builder.build(job as HeldJob<JobInputs['dataset']>, payer),
    );
  }

  @OnQueue('ingestion')
  ingest(): Promise<void> {
    return this.take();
  }

  @OnQuestion('ingestion.keys')
  checkKeys(asked: Asked<'ingestion.keys'>): Answered<'ingestion.keys'> {
    return keyProblems(asked);
  }
}
