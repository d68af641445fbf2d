import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { Bus } from '@tutorgauge/bus';
import { InputError, type ImportedCell, type JobInputs, type Model, type Plan } from '@tutorgauge/domain';
import { VERSION } from '@tutorgauge/service';
import {
  DatasetRepository,
  ItemRepository,
  RunLifecycle,
  Sealer,
  TrialRepository,
  UploadRepository,
  type DatasetRow,
  type HeldJob,
  type NewTrial,
  type JobResult,
} from '@tutorgauge/store';
import { identityOf, SceneService } from '@tutorgauge/runtime';

/** Makes a run from another tool's results. */
@Injectable()
export class ImportService {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly datasets: DatasetRepository,
    private readonly items: ItemRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly trials: TrialRepository,
    private readonly scenes: SceneService,
    private readonly sealer: Sealer,
    private readonly bus: Bus,
  ) {}

  async import({ project_id, upload_id, input }: HeldJob<JobInputs['import']>): Promise<JobResult> {
    const dataset = await this.datasets.byId(input.dataset_id);
    const { results, name } = benchmarkNamed(dataset.benchmark);
    if (!results.import) throw new InputError(`Results of the ${name} benchmark cannot be imported.`);
    const { files, digest } = await this.uploads.open(project_id, upload_id);
    const positions = new Map((await this.items.summaries(dataset.id)).map(({ key, position }) => [key, position]));
    const cells: ImportedCell[] = [];
    for await (const cell of results.import(files.results ?? [], new Set(positions.keys()))) cells.push(cell);

    const plan = planOf(dataset, cells);
    const identity = this.sealer.derive(`import ${plan.dataset_hash} ${digest}`).toString('hex');
    const { id, start } = await this.lifecycle.start(
      {
        project_id,
        dataset_id: dataset.id,
        identity,
        plan,
        pace: {},
        reuse: 'any',
      },
      (stored) => stored,
    );
    if (start !== 'reused') await this.trials.plan(id, this.trialsOf(dataset, cells, positions));
    await this.bus.publish('settle', { run_id: id });
    return { result: { run_id: id } };
  }

  private async *trialsOf(
    dataset: DatasetRow,
    cells: ImportedCell[],
    positions: Map<string, number>,
  ): AsyncGenerator<NewTrial> {
    const { scoring } = benchmarkNamed(dataset.benchmark);
    for (const [cell, { trials, settings }] of cells.entries()) {
      for (const { key, repeat, replay, verdict } of trials) {
        const trial = { cell, item: positions.get(key)!, repeat, replay };
        if (verdict === null) {
          const role = replay === null ? 'tutor' : 'judge';
          yield {
            ...trial,
            stage: 'failed',
            failure: { role, reason: 'The imported results have no verdict for it.', raw: null },
          };
        } else {
          const scene = await this.scenes.at(dataset, trial.item, settings);
          yield { ...trial, stage: 'scored', verdict, marks: scoring.marks({ ...scene, replay }, verdict) };
        }
      }
    }
  }
}

/** It has no address, so it can never be called. Its id keeps it apart from the same model under our prompts. */
const imported = (name: string): Model => ({ name, provider: 'url', id: `imported:${name}` });

function planOf(dataset: DatasetRow, cells: ImportedCell[]): Plan {
  const [first] = cells;
  const setting = ({ student, judge, settings }: ImportedCell): string =>
    identityOf([student, judge, settings.max_turns]);
  if (!first || cells.some((cell) => setting(cell) !== setting(first))) {
    throw new InputError(
      'These results differ in student, judge or turns, so they are not one run. Import them one by one.',
    );
  }
  const trials = cells.flatMap((cell) => cell.trials);
  const items = new Set(trials.map(({ key }) => key)).size;
  return {
    benchmark: dataset.benchmark,
    dataset_hash: dataset.built.content_hash,
    cells: cells.map(({ tutor, mode }) => ({ tutor: imported(tutor), mode: { name: mode, prompt: '' } })),
    student: first.student === null ? null : imported(first.student),
    judge: imported(first.judge),
    scorer: { name: 'upstream', version: 1 },
    settings: first.settings,
    sample: items < dataset.items ? items : null,
    repeats: trials.reduce((most, { repeat }) => Math.max(most, repeat), 1),
    prompt_hashes: { players: {}, scorer: {} },
    rejudges: null,
    imported: 'verdicts',
    hosts: [],
    product_version: VERSION,
  };
}
