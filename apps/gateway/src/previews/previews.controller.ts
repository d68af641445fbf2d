import { Controller } from '@nestjs/common';
import { findSource } from '@tutorgauge/benchmarks';
import { InputError } from '@tutorgauge/domain';
import { PreviewRepository, UploadRepository } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { JobService } from '../jobs/job.service';

/** Every handler starts from `requireUpload`, which finds an upload for its sender alone. */
@Controller()
export class PreviewsController {
  constructor(
    private readonly jobs: JobService,
    private readonly uploads: UploadRepository,
    private readonly previews: PreviewRepository,
  ) {}

  @Operation()
  createPreview(@Input() { principal, upload, body }: RouteInput<'createPreview'>): RouteOutput<'createPreview'> {
    return this.jobs.startOn(principal, upload, 'preview', ({ id, files }) => {
      if (!findSource(files).source.preview) throw new InputError('Only an upload of transcripts has a preview.');
      // With the id in it, two people who upload the same files never share a job.
      return { input: { upload_id: id, options: body } };
    });
  }

  @Operation()
  async getPreview(@Input() { principal, upload }: RouteInput<'getPreview'>): RouteOutput<'getPreview'> {
    return { preview: await this.previews.find((await this.jobs.requireUpload(principal, upload)).id) };
  }

  @Operation()
  async listChanges(@Input() { principal, upload, query }: RouteInput<'listChanges'>): RouteOutput<'listChanges'> {
    const preview = await this.previews.find((await this.jobs.requireUpload(principal, upload)).id);
    const all = preview?.[query.list] ?? [];
    const from = Number(query.cursor ?? 0);
    const to = from + query.limit;
    return { items: all.slice(from, to), next_cursor: to < all.length ? String(to) : null };
  }

  @Operation()
  async discardUpload(@Input() { principal, upload }: RouteInput<'discardUpload'>): RouteOutput<'discardUpload'> {
    await this.uploads.delete((await this.jobs.requireUpload(principal, upload)).id);
    return { id: upload };
  }
}
