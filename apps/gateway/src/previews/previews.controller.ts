import { Controller } from '@nestjs/common';
import { findSource } from '@tutorgauge/benchmarks';
import { Config } from '@tutorgauge/config';
import { InputError, NotFoundError, type Page, type PageQuery } from '@tutorgauge/domain';
import { PreviewRepository, UploadRepository } from '@tutorgauge/store';
import { Input, Operation, parsePosition, type RouteInput, type RouteOutput } from '../http/operation';
import { JobService } from '../jobs/job.service';

function toPage<T>(all: T[], { cursor, limit }: PageQuery): Page<T> {
  const from = Number(cursor ?? 0);
  const to = from + limit;
  return { items: all.slice(from, to), next_cursor: to < all.length ? String(to) : null };
}

/** Every handler starts from `requireUpload`, which finds an upload for its sender alone. */
@Controller()
export class PreviewsController {
  constructor(
    private readonly jobs: JobService,
    private readonly uploads: UploadRepository,
    private readonly previews: PreviewRepository,
    private readonly config: Config,
  ) {}

  @Operation()
  createPreview(@Input() { principal, upload, body }: RouteInput<'createPreview'>): RouteOutput<'createPreview'> {
    return this.jobs.startOn(principal, upload, 'preview', ({ id, files }) => {
      if (!findSource(files).source.preview) throw new InputError('Only an upload of transcripts has a preview.');
      // With the id in it, two people who upload the same files never share a job.
      return { input: { upload_id: id, options: body, ner: this.config.ner } };
    });
  }

  @Operation()
  async getPreview(@Input() { principal, upload }: RouteInput<'getPreview'>): RouteOutput<'getPreview'> {
    return { preview: await this.previews.find((await this.jobs.requireUpload(principal, upload)).id) };
  }

  @Operation()
  async listChanges(@Input() { principal, upload, query }: RouteInput<'listChanges'>): RouteOutput<'listChanges'> {
    const preview = await this.previews.find((await this.jobs.requireUpload(principal, upload)).id);
    return toPage(preview?.[query.list] ?? [], query);
  }

  @Operation()
  async listPreviewTranscripts(
    @Input() { principal, upload, query }: RouteInput<'listPreviewTranscripts'>,
  ): RouteOutput<'listPreviewTranscripts'> {
    const preview = await this.previews.find((await this.jobs.requireUpload(principal, upload)).id);
    return toPage(preview?.entries ?? [], query);
  }

  @Operation()
  async getPreviewTranscript(
    @Input() { principal, upload, position }: RouteInput<'getPreviewTranscript'>,
  ): RouteOutput<'getPreviewTranscript'> {
    const { id } = await this.jobs.requireUpload(principal, upload);
    const transcript = await this.previews.findTranscript(id, parsePosition(position));
    if (!transcript) throw new NotFoundError('The preview has no transcript at this position.');
    return transcript;
  }

  @Operation()
  async discardUpload(@Input() { principal, upload }: RouteInput<'discardUpload'>): RouteOutput<'discardUpload'> {
    await this.uploads.delete((await this.jobs.requireUpload(principal, upload)).id);
    return { id: upload };
  }
}
