import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked, JobInputs } from '@tutorgauge/domain';
import type { HeldJob } from '@tutorgauge/store';
import { JobWorker, keyProblems } from '@tutorgauge/work';
import { DatasetBuilder } from './dataset-builder';
import { Previewer } from './previewer';
import { RunImporter } from './run-importer';

@Controller()
export class IngestionController {
  private readonly take: () => Promise<void>;

  constructor(jobs: JobWorker, builder: DatasetBuilder, importer: RunImporter, previewer: Previewer) {
    this.take = jobs.at('ingestion', (job, payer) => {
      if (job.kind === 'import') return importer.import(job as HeldJob<JobInputs['import']>);
      if (job.kind === 'preview') return previewer.preview(job as HeldJob<JobInputs['preview']>);
      if (job.kind === 'freeze') return builder.freeze(job as HeldJob<JobInputs['freeze']>, payer);
      return builder.build(job as HeldJob<JobInputs['dataset']>, payer);
    });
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
