import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked } from '@tutorgauge/domain';
import { createAsk, CallService, keyProblems, TrialWorker, ValidityService } from '@tutorgauge/runtime';
import { Scoring } from '@tutorgauge/scorers';

@Controller()
export class JudgeController {
  private readonly take: () => Promise<void>;

  constructor(
    trials: TrialWorker,
    private readonly callService: CallService,
    validity: ValidityService,
  ) {
    this.take = trials.at('judge', async ({ trial, plan, task, scene, account }) => {
      const scoring = Scoring.load(plan);
      const judging = { ...scene, replay: trial.replay, conversation: task.conversation(scene, trial.replay) };
      const ask = createAsk(callService, account, 'judge', plan.judge, validity);
      const verdicts = await scoring.score(judging, ask, trial.verdicts ?? []);
      return { stage: 'scored', verdicts, marks: scoring.marks(judging, verdicts) };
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

  @OnQuestion('judge.check')
  checkModel(asked: Asked<'judge.check'>): Promise<Answered<'judge.check'>> {
    return this.callService.check('judge', asked);
  }
}
