import { Injectable } from '@nestjs/common';
import { findSource } from '@tutorgauge/benchmarks';
import type { JobInputs, PreviewContext } from '@tutorgauge/domain';
import { Worker } from '@tutorgauge/service';
import { createBlockTest } from '@tutorgauge/sources/erasure';
import {
  BlockRepository,
  PreviewRepository,
  Sealer,
  UploadRepository,
  type HeldJob,
  type JobResult,
} from '@tutorgauge/store';
import { NameModelService } from './name-model.service';

@Injectable()
export class PreviewService {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly previews: PreviewRepository,
    private readonly blocks: BlockRepository,
    private readonly sealer: Sealer,
    private readonly worker: Worker,
    private readonly nameModels: NameModelService,
  ) {}

  /** Any member can read a job's result, so the preview is no part of it. */
  async preview({ id: jobId, project_id, upload_id, input }: HeldJob<JobInputs['preview']>): Promise<JobResult> {
    const { id, files } = await this.uploads.open(project_id, upload_id);
    const { source } = findSource(files);
    const key = this.sealer.projectKey(project_id);
    const context: PreviewContext = {
      key,
      isBlocked: createBlockTest(key, await this.blocks.hashes(project_id)),
      ner: await this.nameModels.load(input.ner),
      signal: this.worker.stopping,
      saveTranscript: (transcript) => this.previews.saveTranscript(id, jobId, transcript),
    };
    await this.previews.save(id, jobId, await source.preview!({ files, options: input.options }, context));
    return { result: {}, keepUpload: true };
  }
}
