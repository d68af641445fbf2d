import { Injectable } from '@nestjs/common';
import type { DryRun, Plan, Scene } from '@tutorgauge/domain';
import { computeCost } from '@tutorgauge/models';
import { estimateRun, sampled } from '@tutorgauge/planning';
import { SceneService } from '@tutorgauge/runtime';
import { ItemRepository, type DatasetRow } from '@tutorgauge/store';

/** Beyond this many trials, a sample of the items stands for them all. */
const TRIALS_SKETCHED = 2000;

@Injectable()
export class EstimateService {
  constructor(
    private readonly items: ItemRepository,
    private readonly scenes: SceneService,
  ) {}

  async estimate(dataset: DatasetRow, plan: Plan, batch: boolean): Promise<DryRun> {
    const items = sampled(await this.items.summaries(dataset.id), plan.sample);
    const sketched = sampled(items, Math.ceil(TRIALS_SKETCHED / plan.cells.length)).map(({ position }) => position);
    const weight = (plan.repeats * items.length) / sketched.length;
    const estimate = await estimateRun(plan, this.readScenes(dataset, sketched, plan), weight, (model, usage, role) =>
      computeCost(model, usage, { batch: batch && role === 'judge' }),
    );
    return { ...estimate, trials: items.length * plan.cells.length * plan.repeats };
  }

  private async *readScenes(dataset: DatasetRow, positions: number[], { settings }: Plan): AsyncGenerator<Scene> {
    const shared = await this.scenes.shared(dataset);
    for await (const { item } of this.items.each(dataset.id, positions)) yield { item, shared, settings };
  }
}
