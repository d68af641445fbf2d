import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { isHuman, type JobInputs } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import type { ExplanationContext, MissedTrial } from '@tutorgauge/scorers/explanation';
import { TrialRepository, type RunRow } from '@tutorgauge/store';
import { SceneService } from './scene.service';

type Order = JobInputs['explanation'];

/** What an explanation reads, for the job that makes it and for its estimate. */
@Injectable()
export class MissedTrialService {
  constructor(
    private readonly trials: TrialRepository,
    private readonly scenes: SceneService,
  ) {}

  context({ plan }: RunRow, { metrics, cell }: Order): ExplanationContext {
    const prompted = plan.cells.filter(({ tutor }, index) => index === (cell ?? index) && !isHuman(tutor));
    return {
      metrics: Scoring.load(plan).metrics.filter(({ name }) => metrics.includes(name)),
      tutorPrompts: [...new Set(prompted.map(({ mode }) => mode.prompt))].filter(Boolean),
    };
  }

  /** In the order given, without those that have been deleted. */
  async load({ id, dataset, plan }: RunRow, chosen: Order['trials']): Promise<MissedTrial[]> {
    const [{ task }, scoring] = [benchmarkNamed(plan.benchmark), Scoring.load(plan)];
    const positions = chosen.map(({ position }) => position);
    const rows = await this.trials.at(id, positions);
    return Promise.all(
      rows.map(async ({ position, item, replay, verdicts, marks }) => {
        const { metrics } = chosen[positions.indexOf(position)]!;
        return {
          position,
          conversation: task.conversation(await this.scenes.at(dataset, item, plan.settings), replay),
          misses: scoring.misses(verdicts, marks).filter(({ metric }) => metrics.includes(metric)),
        };
      }),
    );
  }
}
