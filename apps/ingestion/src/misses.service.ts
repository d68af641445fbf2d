import { Injectable } from '@nestjs/common';
import { inheritRules } from '@tutorgauge/deid';
import { isMiss, type BuildContext, type Building } from '@tutorgauge/domain';
import { describeMisses } from '@tutorgauge/planning';
import { Scoring } from '@tutorgauge/scorers';
import { cutMisses, type MissedConversation } from '@tutorgauge/sources/misses';
import {
  DatasetRepository,
  DismissalRepository,
  ItemRepository,
  RunRepository,
  TrialRepository,
  type RunRow,
} from '@tutorgauge/store';

/** Makes moments of the conversations that missed a criterion. */
@Injectable()
export class MissesService {
  constructor(
    private readonly runs: RunRepository,
    private readonly trials: TrialRepository,
    private readonly items: ItemRepository,
    private readonly dismissals: DismissalRepository,
    private readonly datasets: DatasetRepository,
  ) {}

  async *cut(projectId: string, runId: string, metric: string, context: BuildContext): Building {
    const run = await this.runs.get(projectId, runId);
    const { provenance } = (await this.datasets.byId(run.dataset_id)).built;
    const built = yield* cutMisses(this.readMisses(run, metric), describeMisses(run, metric), context);
    return { ...built, provenance: { ...built.provenance, ...inheritRules(provenance) } };
  }

  private async *readMisses(run: RunRow, name: string): AsyncGenerator<MissedConversation> {
    const scoring = Scoring.load(run.plan);
    const metric = scoring.missableMetric(name);
    const dismissed = await this.dismissals.dismissedPositions(run.id, name);
    for await (const { position, item, marks, verdicts } of this.trials.each(run)) {
      if (!marks || !isMiss(metric, marks)) continue;
      yield {
        entry: (await this.items.get(run.dataset_id, item)) as MissedConversation['entry'],
        turn: scoring.misses(verdicts, marks).find((miss) => miss.metric === name)?.turn ?? null,
        dismissed: dismissed.has(position),
      };
    }
  }
}
