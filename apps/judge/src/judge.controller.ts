import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked } from '@tutorgauge/domain';
import { askerOf, Caller, keyProblems, TrialWorker, verdictOf } from '@tutorgauge/work';

@Controller()
export class JudgeController {
  private readonly take: () => Promise<void>;

  constructor(trials: TrialWorker, caller: Caller) {
    this.take = trials.at('judge', async ({ trial, plan: { judge, scorer }, benchmark, scene, payer }) => {
      const judging = { ...scene, replay: trial.replay };
      const verdict = await verdictOf(benchmark, judge, scorer.name, judging, askerOf(caller, payer, 'judge', judge));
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
