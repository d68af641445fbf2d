import { Controller, StreamableFile } from '@nestjs/common';
import { Log } from '@tutorgauge/service';
import { RunRepository, TrialRepository } from '@tutorgauge/store';
import { DatasetService } from '../datasets/dataset.service';
import { ExcerptService } from '../datasets/excerpt.service';
import { Input, Operation, parsePosition, type RouteInput, type RouteOutput } from '../http/operation';
import { createZip } from '../http/zip';
import { JobService } from '../jobs/job.service';
import { Report } from '../report/report';
import { ExportService } from './export.service';
import { RunViews } from './run-views';
import { TrialViews } from './trial-views';

/** Shows, exports and imports what runs have found. */
@Controller()
export class ResultsController {
  constructor(
    private readonly runs: RunRepository,
    private readonly trials: TrialRepository,
    private readonly runViews: RunViews,
    private readonly trialViews: TrialViews,
    private readonly exporter: ExportService,
    private readonly report: Report,
    private readonly datasets: DatasetService,
    private readonly excerpts: ExcerptService,
    private readonly jobs: JobService,
    private readonly log: Log,
  ) {}

  @Operation()
  async listRuns(@Input() { principal, query }: RouteInput<'listRuns'>): RouteOutput<'listRuns'> {
    const page = await this.runs.list(principal.project.id, query, { dataset: query.dataset });
    return { ...page, items: await Promise.all(page.items.map((run) => this.runViews.view(run))) };
  }

  @Operation()
  async getRun(@Input() { principal, id }: RouteInput<'getRun'>): RouteOutput<'getRun'> {
    return this.runViews.view(await this.runViews.current(principal.project.id, id));
  }

  @Operation()
  async getRunPrompts(@Input() { principal, id }: RouteInput<'getRunPrompts'>): RouteOutput<'getRunPrompts'> {
    const { cells } = (await this.runs.get(principal.project.id, id)).plan;
    return { modes: [...new Map(cells.map(({ mode }) => [mode.name, mode])).values()].filter(({ prompt }) => prompt) };
  }

  @Operation()
  async listTrials(@Input() { principal, id, query }: RouteInput<'listTrials'>): RouteOutput<'listTrials'> {
    const run = await this.runs.get(principal.project.id, id);
    const page = await this.trials.list(run, query);
    return { ...page, items: await this.excerpts.add(run.dataset, page.items, ({ item }) => item) };
  }

  @Operation()
  async listMisses(@Input() { principal, id, query }: RouteInput<'listMisses'>): RouteOutput<'listMisses'> {
    const run = await this.runs.get(principal.project.id, id);
    const page = await this.trialViews.misses(run, query);
    return { ...page, items: await this.excerpts.add(run.dataset, page.items, ({ item }) => item) };
  }

  @Operation()
  async getTrial(@Input() { principal, id, position }: RouteInput<'getTrial'>): RouteOutput<'getTrial'> {
    const run = await this.runs.get(principal.project.id, id);
    return this.trialViews.view(run, await this.trials.get(run, parsePosition(position)));
  }

  @Operation()
  async exportRun(@Input() { principal, id, response }: RouteInput<'exportRun'>): Promise<StreamableFile> {
    const files = this.exporter.files(await this.runViews.current(principal.project.id, id));
    return createZip(files, response, (error) => this.log.error('export failed', error, { run_id: id }));
  }

  @Operation()
  async getReport(@Input() { principal, query }: RouteInput<'getReport'>): Promise<StreamableFile> {
    const html = await this.report.html(principal.project.id, [...new Set(query.runs.split(','))], {
      text: query.text === 'true',
    });
    return new StreamableFile(Buffer.from(html), {
      type: 'text/html; charset=utf-8',
      disposition: 'attachment; filename="report.html"',
    });
  }

  @Operation()
  importRuns(@Input() { principal, body }: RouteInput<'importRuns'>): RouteOutput<'importRuns'> {
    return this.jobs.startOn(principal, body.upload_id, 'import', async () => ({
      input: { dataset_id: (await this.datasets.get(principal, body.dataset)).id },
    }));
  }
}
