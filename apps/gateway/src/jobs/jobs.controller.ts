import { Controller } from '@nestjs/common';
import { Scope } from '@tutorgauge/service';
import { JobRepository, UploadRepository } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { incomingFiles } from './incoming-files';
import { JobService } from './job.service';

@Controller()
export class JobsController {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly stored: JobRepository,
    private readonly jobs: JobService,
    private readonly scope: Scope,
  ) {}

  @Operation()
  createUpload(@Input() { principal, request }: RouteInput<'createUpload'>): RouteOutput<'createUpload'> {
    return this.uploads.save(principal.project.id, principal.actor, incomingFiles(request));
  }

  @Operation()
  async getJob(@Input() { principal, id }: RouteInput<'getJob'>): RouteOutput<'getJob'> {
    const job = await this.stored.get(principal.project.id, id);
    // The process that a command had attached to may have ended, leaving the job to this one.
    if (job.status === 'running') this.scope.add(id);
    return this.jobs.view(job);
  }
}
