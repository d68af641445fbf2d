import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import type { MissQuery, Page, Trial, TrialMiss } from '@tutorgauge/domain';
import { SceneService } from '@tutorgauge/runtime';
import { Scoring } from '@tutorgauge/scorers';
import { DismissalRepository, TrialRepository, type FullTrial, type RunRow } from '@tutorgauge/store';

/** Trials as the API shows them. */
@Injectable()
export class TrialViews {
  constructor(
    private readonly scenes: SceneService,
    private readonly trials: TrialRepository,
    private readonly dismissals: DismissalRepository,
  ) {}

  async misses(run: RunRow, query: MissQuery): Promise<Page<TrialMiss>> {
    const scoring = Scoring.load(run.plan);
    const page = await this.trials.missed(run, scoring.missableMetric(query.metric), query);
    const positions = page.items.map(({ position }) => position);
    const dismissed = await this.dismissals.standing(run.id, query.metric, positions);
    const items = page.items.flatMap(({ position, cell, item, key, verdicts, marks }) =>
      scoring
        .misses(verdicts, marks)
        .filter(({ metric }) => metric === query.metric)
        .map((miss) => ({ position, cell, item, key, ...miss, dismissal: dismissed.get(position) })),
    );
    return { ...page, items };
  }

  async view({ dataset, plan }: RunRow, trial: FullTrial): Promise<Trial> {
    const [{ task }, scoring] = [benchmarkNamed(plan.benchmark), Scoring.load(plan)];
    const scene = await this.scenes.at(dataset, trial.item, plan.settings);
    const verdicts = scoring.describe(trial.verdicts);
    return {
      ...trial,
      scene: task.view?.(scene) ?? scene.item,
      conversation: task.conversation(scene, trial.replay),
      verdict: scoring.ownVerdict(trial.verdicts),
      verdicts,
      misses: scoring.misses(trial.verdicts, trial.marks),
      sections: [...task.describe(scene, trial.replay), ...verdicts.flatMap(({ sections }) => sections)],
    };
  }
}
