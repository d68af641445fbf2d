import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { Run, type CellRecord, type OutputFile, type TrialRecord, type Upstream } from '@tutorgauge/domain';
import { SceneService } from '@tutorgauge/runtime';
import { Scoring } from '@tutorgauge/scorers';
import { ItemRepository, TrialRepository, type RunRow } from '@tutorgauge/store';
import { stringify } from 'csv-stringify/sync';
import { FlatExportService } from '../analysis/flat-export.service';
import { RunViews } from './run-views';

/** A run in its upstream benchmark's layout or, where it follows none, as its result and its flat rows. */
@Injectable()
export class ExportService {
  constructor(
    private readonly views: RunViews,
    private readonly trials: TrialRepository,
    private readonly items: ItemRepository,
    private readonly scenes: SceneService,
    private readonly rows: FlatExportService,
  ) {}

  files(row: RunRow): AsyncGenerator<OutputFile> {
    const { upstream } = benchmarkNamed(row.plan.benchmark);
    return upstream ? this.write(row, upstream) : this.writeOwn(row);
  }

  private async *writeOwn(row: RunRow): AsyncGenerator<OutputFile> {
    yield { path: 'run.json', content: `${JSON.stringify(Run.parse(await this.views.view(row)), null, 2)}\n` };
    if (row.has_trials) yield { path: 'trials.csv', content: await this.rows.lines(row, 'csv', true) };
  }

  private async *write(row: RunRow, upstream: Upstream): AsyncGenerator<OutputFile> {
    const run = await this.views.view(row);
    const shared = await this.scenes.shared(row.dataset);
    const cells = run.cells.map((cell, index): CellRecord => ({
      ...cell,
      student: run.student,
      judge: run.judge,
      scorer: run.scorer.name,
      settings: run.settings,
      sample: run.sample,
      repeats: run.trials,
      concurrency: run.concurrency,
      created_at: run.created_at,
      origin: { ...run.origin, run_id: run.id, scorer: run.scorer, caveats: run.caveats },
      dataset: run.dataset,
      shared,
      trials: () => this.streamRecords(row, index),
    }));

    const folders = new Set<string>();
    for (const [index, cell] of cells.entries()) {
      const name = nameFolder(run, cell);
      const folder = folders.has(name.toLowerCase()) ? `${name}_${index + 1}` : name;
      folders.add(folder.toLowerCase());
      for await (const file of upstream.exportCell(cell)) yield { ...file, path: `${folder}/${file.path}` };
    }

    const first = run.metric_info.find(({ headline }) => headline)!.name;
    const rows = [];
    for (const cell of cells.toSorted((a, b) => (b.metrics[first]?.value ?? -1) - (a.metrics[first]?.value ?? -1))) {
      rows.push(await upstream.leaderboardRow(cell));
    }
    yield {
      path: 'leaderboard.csv',
      content: stringify(rows, { header: true, escape_formulas: true, cast: { number: asNumber } }),
    };
  }

  private async *streamRecords(run: RunRow, cell: number): AsyncGenerator<TrialRecord> {
    for await (const trial of this.trials.each(run, cell)) {
      if (trial.stage === 'scored' || trial.stage === 'failed')
        yield {
          ...trial,
          verdict: Scoring.load(run.plan).ownVerdict(trial.verdicts),
          item: (await this.items.get(run.dataset_id, trial.item)).item,
        };
    }
  }
}

/** A negative number is no formula. */
const asNumber = (value: number): { value: string; escape_formulas: boolean } => ({
  value: String(value),
  escape_formulas: false,
});

function nameFolder({ dataset, created_at }: Run, { tutor, mode }: CellRecord): string {
  const parts = [tutor, mode, dataset.name].map((part) => part.replace(/[^\p{L}\p{N}._-]|^\./gu, '_').slice(0, 60));
  return [...parts, created_at.slice(0, 10).replaceAll('-', '')].join('_');
}
