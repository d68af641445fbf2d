import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { NotFoundError, totalCost, type Job, type JobInputs, type Model } from '@tutorgauge/domain';
import { Scope } from '@tutorgauge/service';
import {
  CallRepository,
  Database,
  JobRepository,
  UploadRepository,
  type JobQueue,
  type JobRow,
  type Upload,
} from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { listHosts, ModelService, type ModelsByService } from '../planning/model.service';

const QUEUES: Record<keyof JobInputs, JobQueue> = {
  dataset: 'ingestion',
  import: 'ingestion',
  preview: 'ingestion',
  freeze: 'ingestion',
  erasure: 'ingestion',
  calibration: 'calibration',
  explanation: 'explanation',
  latency: 'latency',
};

export interface Order<Kind extends keyof JobInputs> {
  input: JobInputs[Kind];
  /** The run that it is about, and is deleted with. */
  run_id?: string;
  /** The models that it calls, by the service that calls them. */
  needs?: ModelsByService;
  budget_usd?: number | null;
}

@Injectable()
export class JobService {
  constructor(
    private readonly jobs: JobRepository,
    private readonly uploads: UploadRepository,
    private readonly calls: CallRepository,
    private readonly choice: ModelService,
    private readonly database: Database,
    private readonly scope: Scope,
    private readonly bus: Bus,
  ) {}

  /** An upload is its sender's alone until it has been de-identified. */
  async requireUpload({ project, actor }: Principal, id: string): Promise<Upload> {
    const upload = await this.uploads.open(project.id, id);
    if (upload.actor !== actor)
      throw new NotFoundError('There is no such upload. One is deleted once it is used, or after an hour.');
    return upload;
  }

  async start<Kind extends keyof JobInputs>(
    principal: Principal,
    kind: Kind,
    { input, run_id, needs = {}, budget_usd }: Order<Kind>,
    upload?: Upload,
  ): Promise<Job> {
    await this.choice.requireCallable(needs, (budget_usd ?? principal.project.monthly_cap_usd) !== null);
    const hosts = listHosts(Object.values<Model[]>(needs).flat());
    const job = await this.jobs.start({
      project_id: principal.project.id,
      kind,
      queue: QUEUES[kind],
      run_id,
      input,
      upload,
      hosts,
      budget_usd,
    });
    // A job that was cut off continues with the copy that it has.
    if (upload && job.upload_id !== upload.id) await this.uploads.delete(upload.id);
    this.scope.add(job.id);
    await this.bus.publish<JobQueue>(QUEUES[kind], { cause: job.id });
    return this.view(job);
  }

  /** Starts a job on an upload. If the order is refused, the upload is deleted at once. */
  async startOn<Kind extends keyof JobInputs>(
    principal: Principal,
    uploadId: string,
    kind: Kind,
    order: (upload: Upload) => Order<Kind> | Promise<Order<Kind>>,
  ): Promise<Job> {
    const upload = await this.requireUpload(principal, uploadId);
    try {
      return await this.start(principal, kind, await order(upload), upload);
    } catch (error) {
      await this.uploads.delete(upload.id);
      throw error;
    }
  }

  async view(job: JobRow): Promise<Job> {
    const cost_usd = totalCost(await this.calls.sumSpending(job.id));
    const trouble = job.status === 'running' ? await this.database.disk.findTrouble() : null;
    return { ...job, trouble, cost_usd, failure: this.jobs.readFailure(job), created_at: job.created_at.toISOString() };
  }
}
