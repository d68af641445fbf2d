import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked } from '@tutorgauge/domain';
import { CallService, keyProblems, TrialWorker, ReplayService } from '@tutorgauge/runtime';

@Controller()
export class TutorController {
  private readonly take: () => Promise<void>;

  constructor(
    trials: TrialWorker,
    turns: ReplayService,
    private readonly callService: CallService,
  ) {
    this.take = trials.at('tutor', (assignment) => turns.play('tutor', assignment));
  }

  @OnQueue('tutor')
  playTutor(): Promise<void> {
    return this.take();
  }

  @OnQuestion('replay.keys')
  checkKeys(asked: Asked<'replay.keys'>): Answered<'replay.keys'> {
    return keyProblems(asked);
  }

  @OnQuestion('replay.check')
  checkModel(asked: Asked<'replay.check'>): Promise<Answered<'replay.check'>> {
    return this.callService.check('tutor', asked);
  }
}
