import { Controller, StreamableFile } from '@nestjs/common';
import { Log } from '@tutorgauge/service';
import { RunRepository, TrialRepository } from '@tutorgauge/store';
import { DatasetFinder } from '../datasets/dataset-finder';
import { Input, Operation, positionOf, type InputOf, type OutputOf } from '../http/operation';
import { zipOf } from '../http/zip';
import { Jobs } from '../jobs/jobs';
import { Report } from '../report/report';
import { RunExporter } from './run-exporter';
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
    private readonly exporter: RunExporter,
    private readonly report: Report,
    private readonly datasets: DatasetFinder,
    private readonly jobs: Jobs,
    private readonly log: Log,
  ) {}

  @Operation()
  async listRuns(@Input() { visitor, query }: InputOf<'listRuns'>): OutputOf<'listRuns'> {
    const page = await this.runs.list(visitor.project.id, query, { dataset: query.dataset });
    return { ...page, items: await Promise.all(page.items.map((run) => this.runViews.view(run))) };
  }

  @Operation()
  async getRun(@Input() { visitor, id }: InputOf<'getRun'>): OutputOf<'getRun'> {
    return this.runViews.view(await this.runViews.current(visitor.project.id, id));
  }

  @Operation()
  async listTrials(@Input() { visitor, id, query }: InputOf<'listTrials'>): OutputOf<'listTrials'> {
    return this.trials.list(await this.runs.get(visitor.project.id, id), query);
  }

  @Operation()
  async getTrial(@Input() { visitor, id, position }: InputOf<'getTrial'>): OutputOf<'getTrial'> {
    const run = await this.runs.get(visitor.project.id, id);
    return this.trialViews.view(run, await this.trials.get(run, positionOf(position)));
  }

  @Operation()
  async exportRun(@Input() { visitor, id, response }: InputOf<'exportRun'>): Promise<StreamableFile> {
    const files = this.exporter.files(await this.runViews.current(visitor.project.id, id));
    return zipOf(files, response, (error) => this.log.error('export failed', error, { run_id: id }));
  }

  @Operation()
  async getReport(@Input() { visitor, query }: InputOf<'getReport'>): Promise<StreamableFile> {
    const html = await this.report.html(visitor.project.id, [...new Set(query.runs.split(','))], {
      text: query.text === 'true',
    });
    return new StreamableFile(Buffer.from(html), {
      type: 'text/html; charset=utf-8',
      disposition: 'attachment; filename="report.html"',
    });
  }

  @Operation()
  importRuns(@Input() { visitor, body }: InputOf<'importRuns'>): OutputOf<'importRuns'> {
    return this.jobs.startOn(visitor, body.upload_id, 'import', async () => ({
      input: { dataset_id: (await this.datasets.get(visitor, body.dataset)).id },
    }));
  }
}
