import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked } from '@tutorgauge/domain';
import { createAsk, CallService, keyProblems, TrialWorker, verdictOf } from '@tutorgauge/runtime';

@Controller()
export class JudgeController {
  private readonly take: () => Promise<void>;

  constructor(trials: TrialWorker, callService: CallService) {
    this.take = trials.at('judge', async ({ trial, plan: { judge, scorer }, benchmark, scene, account }) => {
      const judging = { ...scene, replay: trial.replay };
      const verdict = await verdictOf(
        benchmark,
        judge,
        scorer.name,
        judging,
        createAsk(callService, account, 'judge', judge),
      );
      return { stage: 'scored', verdict, marks: benchmark.scoring.marks(judging, verdict) };
    });
  }

  @OnQueue('judge')
  judge(): Promise<void> {
    return this.take();
  }

  @OnQuestion('judge.keys')
  checkKeys(asked: Asked<'judge.keys'>): Answered<'judge.keys'> {
    return keyProblems(asked);
  }
}
