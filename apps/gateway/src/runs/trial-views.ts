import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import type { Trial } from '@tutorgauge/domain';
import type { FullTrial, RunRow } from '@tutorgauge/store';
import { SceneService } from '@tutorgauge/runtime';

/** Trials as the API shows them. */
@Injectable()
export class TrialViews {
  constructor(private readonly scenes: SceneService) {}

  async view({ dataset, plan }: RunRow, trial: FullTrial): Promise<Trial> {
    const { results } = benchmarkNamed(plan.benchmark);
    const scene = await this.scenes.at(dataset, trial.item, plan.settings);
    return {
      ...trial,
      scene: results.view?.(scene) ?? scene.item,
      sections: results.describe(scene, trial.replay, trial.verdict),
    };
  }
}
