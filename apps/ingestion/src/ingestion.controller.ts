import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked, JobInputs } from '@tutorgauge/domain';
import type { HeldJob } from '@tutorgauge/store';
import { CallService, JobWorker, keyProblems } from '@tutorgauge/runtime';
import { BuildService } from './build.service';
import { BundledService } from './bundled.service';
import { ErasureService } from './erasure.service';
import { PreviewService } from './preview.service';
import { ImportService } from './import.service';

@Controller()
export class IngestionController {
  private readonly take: () => Promise<void>;

  constructor(
    jobs: JobWorker,
    builder: BuildService,
    importer: ImportService,
    previewer: PreviewService,
    eraser: ErasureService,
    private readonly bundled: BundledService,
    private readonly callService: CallService,
  ) {
    this.take = jobs.at('ingestion', (job, account) => {
      if (job.kind === 'import') return importer.import(job as HeldJob<JobInputs['import']>);
      if (job.kind === 'preview') return previewer.preview(job as HeldJob<JobInputs['preview']>);
      if (job.kind === 'erasure') return eraser.erase(job as HeldJob<JobInputs['erasure']>, account.lease!.signal);
      if (job.kind === 'freeze') return builder.freeze(job as HeldJob<JobInputs['freeze']>, account);
      return builder.build(job as HeldJob<JobInputs['dataset']>, account);
    });
  }

  @OnQueue('ingestion')
  ingest(): Promise<void> {
    return this.take();
  }

  @OnQuestion('ingestion.bundled')
  async storeBundled({ project_id, name }: Asked<'ingestion.bundled'>): Promise<Answered<'ingestion.bundled'>> {
    return { dataset_id: await this.bundled.store(project_id, name) };
  }

  @OnQuestion('ingestion.keys')
  checkKeys(asked: Asked<'ingestion.keys'>): Answered<'ingestion.keys'> {
    return keyProblems(asked);
  }

  @OnQuestion('ingestion.check')
  checkModel(asked: Asked<'ingestion.check'>): Promise<Answered<'ingestion.check'>> {
    return this.callService.check('ingestion', asked);
  }
}
