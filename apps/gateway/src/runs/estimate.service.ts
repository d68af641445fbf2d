import { Injectable } from '@nestjs/common';
import type { DryRun, Plan, RunOptions, Scene } from '@tutorgauge/domain';
import { computeCost } from '@tutorgauge/models';
import { estimateRun, reusePolicy, runIdentity, sampled, withErased } from '@tutorgauge/planning';
import { SceneService } from '@tutorgauge/runtime';
import { ItemRepository, RunRepository, type DatasetRow } from '@tutorgauge/store';

/** Beyond this many trials, a sample of the items stands for them all. */
const TRIALS_SKETCHED = 2000;

export function warnOfBudget(budget: number, cost: DryRun['cost_usd'], work = 'run'): string[] {
  if (!cost || budget >= cost.high) return [];
  const dollars = (usd: number): string =>
    usd.toLocaleString('en', { style: 'currency', currency: 'USD', ...(usd < 0.1 && { maximumSignificantDigits: 2 }) });
  const [place, chance] = budget < cost.low ? ['the estimate', 'will probably'] : ['the top of the estimate', 'may'];
  return [
    `The budget of ${dollars(budget)} is below ${place} of ${dollars(cost.low)} to ${dollars(cost.high)}, ` +
      `so the ${work} ${chance} pause before it ends.`,
  ];
}

@Injectable()
export class EstimateService {
  constructor(
    private readonly items: ItemRepository,
    private readonly runs: RunRepository,
    private readonly scenes: SceneService,
  ) {}

  async estimate(
    dataset: DatasetRow,
    plan: Plan,
    { batch = false, budget_usd, fresh }: RunOptions & { fresh?: boolean },
  ): Promise<DryRun> {
    const all = withErased(await this.items.summaries(dataset.id), dataset.erased_items);
    const items = sampled(all, plan.sample).filter((item) => 'key' in item);
    const sketched = sampled(items, Math.ceil(TRIALS_SKETCHED / plan.cells.length)).map(({ position }) => position);
    const weight = (plan.repeats * items.length) / sketched.length;
    const estimate = await estimateRun(plan, this.readScenes(dataset, sketched, plan), weight, (model, usage, role) =>
      computeCost(model, usage, { batch: batch && role === 'judge' }),
    );
    const earlier = await this.runs.findReusable(dataset.project_id, runIdentity(plan), reusePolicy(plan, fresh));
    const budget = budget_usd === undefined ? earlier?.budget_usd : budget_usd;
    const warnings = budget == null || earlier?.status === 'complete' ? [] : warnOfBudget(budget, estimate.cost_usd);
    return { ...estimate, trials: items.length * plan.cells.length * plan.repeats, earlier, warnings };
  }

  private async *readScenes(dataset: DatasetRow, positions: number[], { settings }: Plan): AsyncGenerator<Scene> {
    const shared = await this.scenes.shared(dataset);
    for await (const { item } of this.items.each(dataset.id, positions)) yield { item, shared, settings };
  }
}
