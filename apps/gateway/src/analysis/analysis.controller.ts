import { Readable } from 'node:stream';
import { Controller, StreamableFile } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { NotFoundError } from '@tutorgauge/domain';
import { listTrendMetrics } from '@tutorgauge/planning';
import { metricInfo } from '@tutorgauge/scorers';
import { Log } from '@tutorgauge/service';
import { ExplanationRepository, JobRepository, RunRepository, TaggedTrialRepository } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { ExplanationService } from './explanation.service';
import { FlatExportService } from './flat-export.service';

const ROW_TYPES = { csv: 'text/csv; charset=utf-8', jsonl: 'application/jsonl; charset=utf-8' };

/** Where, when and why a tutor is weak. */
@Controller()
export class AnalysisController {
  constructor(
    private readonly bus: Bus,
    private readonly runs: RunRepository,
    private readonly trials: TaggedTrialRepository,
    private readonly jobs: JobRepository,
    private readonly stored: ExplanationRepository,
    private readonly explanations: ExplanationService,
    private readonly exporter: FlatExportService,
    private readonly log: Log,
  ) {}

  @Operation()
  async listItemTags(@Input() { principal, id }: RouteInput<'listItemTags'>): RouteOutput<'listItemTags'> {
    return { items: await this.trials.tags(await this.runs.get(principal.project.id, id)) };
  }

  @Operation()
  async listSlices(@Input() { principal, id, query }: RouteInput<'listSlices'>): RouteOutput<'listSlices'> {
    const { project_id } = await this.runs.get(principal.project.id, id);
    return this.bus.ask('metrics.slices', { ...query, project_id, run_id: id });
  }

  @Operation()
  async exportRows(@Input() { principal, id, query, response }: RouteInput<'exportRows'>): Promise<StreamableFile> {
    const run = await this.runs.get(principal.project.id, id);
    const lines = await this.exporter.lines(run, query.format, query.text === 'true');
    const stream = Readable.from(lines, { objectMode: false });
    response.on('close', () => stream.destroy());
    const disposition = `attachment; filename="${run.id}.${query.format}"`;
    return new StreamableFile(stream, { type: ROW_TYPES[query.format], disposition }).setErrorHandler((error) => {
      this.log.error('export failed', error, { run_id: id });
      // A file of rows has no end mark, so only a cut connection tells the client that it is incomplete.
      response.destroy();
    });
  }

  @Operation()
  async explainRun(@Input() { principal, id, body }: RouteInput<'explainRun'>): RouteOutput<'explainRun'> {
    return this.explanations.start(principal, await this.runs.get(principal.project.id, id), body);
  }

  @Operation()
  async dryExplain(@Input() { principal, id, body }: RouteInput<'dryExplain'>): RouteOutput<'dryExplain'> {
    return this.explanations.estimate(principal, await this.runs.get(principal.project.id, id), body);
  }

  @Operation()
  async listExplanations(
    @Input() { principal, id, query }: RouteInput<'listExplanations'>,
  ): RouteOutput<'listExplanations'> {
    const page = await this.stored.list((await this.runs.get(principal.project.id, id)).id, query);
    return { ...page, items: await Promise.all(page.items.map((job) => this.explanations.view(job))) };
  }

  @Operation()
  async getExplanation(@Input() { principal, id }: RouteInput<'getExplanation'>): RouteOutput<'getExplanation'> {
    const job = await this.jobs.get(principal.project.id, id, 'explanation');
    if (!job.result) throw new NotFoundError(`Explanation ${id} has no result. /v1/jobs/${id} says why.`);
    return this.explanations.view(job);
  }

  @Operation()
  async listTrendMetrics(@Input() { principal }: RouteInput<'listTrendMetrics'>): RouteOutput<'listTrendMetrics'> {
    return { items: listTrendMetrics(await this.runs.observing(principal.project.id)).map(metricInfo) };
  }

  @Operation()
  trend(@Input() { principal, body }: RouteInput<'trend'>): RouteOutput<'trend'> {
    return this.bus.ask('metrics.trend', { ...body, project_id: principal.project.id });
  }
}
