import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked } from '@tutorgauge/domain';
import { keyProblems, TrialWorker, ReplayService } from '@tutorgauge/runtime';

@Controller()
export class TutorController {
  private readonly take: () => Promise<void>;

  constructor(trials: TrialWorker, turns: ReplayService) {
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
}
