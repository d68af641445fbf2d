import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { Bus } from '@tutorgauge/bus';
import { InputError, type ImportedCell, type JobInputs, type Plan } from '@tutorgauge/domain';
import { planImport } from '@tutorgauge/planning';
import { SceneService } from '@tutorgauge/runtime';
import { Scoring } from '@tutorgauge/scorers';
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
    const { upstream, name } = benchmarkNamed(dataset.benchmark);
    if (!upstream?.importResults) throw new InputError(`Results of the ${name} benchmark cannot be imported.`);
    const { files, digest } = await this.uploads.open(project_id, upload_id);
    const positions = new Map((await this.items.summaries(dataset.id)).map(({ key, position }) => [key, position]));
    const cells: ImportedCell[] = [];
    for await (const cell of upstream.importResults(files.results ?? [], new Set(positions.keys()))) cells.push(cell);

    const plan = planImport(dataset, cells, VERSION);
    const identity = this.sealer.derive(`import ${plan.dataset_hash} ${digest}`).toString('hex');
    const { id, start } = await this.lifecycle.start(
      {
        project_id,
        dataset_id: dataset.id,
        identity,
        plan,
        runOptions: {},
        reuse: 'any',
      },
      (stored) => stored,
    );
    if (start !== 'reused') await this.trials.plan(id, this.streamTrials(plan, dataset, cells, positions));
    await this.bus.publish('settle', { run_id: id });
    return { result: { run_id: id } };
  }

  private async *streamTrials(
    plan: Plan,
    dataset: DatasetRow,
    cells: ImportedCell[],
    positions: Map<string, number>,
  ): AsyncGenerator<NewTrial> {
    const [{ task }, scoring] = [benchmarkNamed(plan.benchmark), Scoring.load(plan)];
    const { name: scorer, version } = plan.scorers[0]!;
    for (const [cell, { trials }] of cells.entries()) {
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
          const scene = await this.scenes.at(dataset, trial.item, plan.settings);
          const verdicts = [{ scorer, version, judge: plan.judge.name, verdict }];
          const marks = scoring.marks({ ...scene, replay, conversation: task.conversation(scene, replay) }, verdicts);
          yield { ...trial, stage: 'scored', verdicts, marks };
        }
      }
    }
  }
}
