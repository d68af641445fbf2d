import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import type { Trial } from '@tutorgauge/domain';
import { SceneService } from '@tutorgauge/runtime';
import { Scoring } from '@tutorgauge/scorers';
import type { FullTrial, RunRow } from '@tutorgauge/store';

/** Trials as the API shows them. */
@Injectable()
export class TrialViews {
  constructor(private readonly scenes: SceneService) {}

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
      sections: [...task.describe(scene, trial.replay), ...verdicts.flatMap(({ sections }) => sections)],
    };
  }
}
