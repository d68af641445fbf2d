import { Controller, StreamableFile } from '@nestjs/common';
import { Log } from '@tutorgauge/service';
import { RunRepository, TrialRepository } from '@tutorgauge/store';
import { DatasetService } from '../datasets/dataset.service';
import { Input, Operation, positionOf, type InputOf, type OutputOf } from '../http/operation';
import { zipOf } from '../http/zip';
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
    private readonly jobs: JobService,
    private readonly log: Log,
  ) {}

  @Operation()
  async listRuns(@Input() { principal, query }: InputOf<'listRuns'>): OutputOf<'listRuns'> {
    const page = await this.runs.list(principal.project.id, query, { dataset: query.dataset });
    return { ...page, items: await Promise.all(page.items.map((run) => this.runViews.view(run))) };
  }

  @Operation()
  async getRun(@Input() { principal, id }: InputOf<'getRun'>): OutputOf<'getRun'> {
    return this.runViews.view(await this.runViews.current(principal.project.id, id));
  }

  @Operation()
  async listTrials(@Input() { principal, id, query }: InputOf<'listTrials'>): OutputOf<'listTrials'> {
    return this.trials.list(await this.runs.get(principal.project.id, id), query);
  }

  @Operation()
  async getTrial(@Input() { principal, id, position }: InputOf<'getTrial'>): OutputOf<'getTrial'> {
    const run = await this.runs.get(principal.project.id, id);
    return this.trialViews.view(run, await this.trials.get(run, positionOf(position)));
  }

  @Operation()
  async exportRun(@Input() { principal, id, response }: InputOf<'exportRun'>): Promise<StreamableFile> {
    const files = this.exporter.files(await this.runViews.current(principal.project.id, id));
    return zipOf(files, response, (error) => this.log.error('export failed', error, { run_id: id }));
  }

  @Operation()
  async getReport(@Input() { principal, query }: InputOf<'getReport'>): Promise<StreamableFile> {
    const html = await this.report.html(principal.project.id, [...new Set(query.runs.split(','))], {
      text: query.text === 'true',
    });
    return new StreamableFile(Buffer.from(html), {
      type: 'text/html; charset=utf-8',
      disposition: 'attachment; filename="report.html"',
    });
  }

  @Operation()
  importRuns(@Input() { principal, body }: InputOf<'importRuns'>): OutputOf<'importRuns'> {
    return this.jobs.startOn(principal, body.upload_id, 'import', async () => ({
      input: { dataset_id: (await this.datasets.get(principal, body.dataset)).id },
    }));
  }
}
