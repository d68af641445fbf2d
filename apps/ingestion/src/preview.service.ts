import { Injectable } from '@nestjs/common';
import { findSource } from '@tutorgauge/benchmarks';
import type { JobInputs } from '@tutorgauge/domain';
import { Worker } from '@tutorgauge/service';
import { PreviewRepository, Sealer, UploadRepository, type HeldJob, type JobResult } from '@tutorgauge/store';

@Injectable()
export class PreviewService {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly previews: PreviewRepository,
    private readonly sealer: Sealer,
    private readonly worker: Worker,
  ) {}

  /** Any member can read a job's result, so the preview is no part of it. */
  async preview({ project_id, upload_id, input: { options } }: HeldJob<JobInputs['preview']>): Promise<JobResult> {
    const { id, files } = await this.uploads.open(project_id, upload_id);
    const { source } = findSource(files);
    const key = this.sealer.projectKey(project_id);
    await this.previews.save(id, await source.preview!({ files, options }, key, this.worker.stopping));
    return { result: {}, keepUpload: true };
  }
}
