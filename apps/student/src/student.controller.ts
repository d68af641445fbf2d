import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked } from '@tutorgauge/domain';
import { CallService, keyProblems, TrialWorker, ReplayService } from '@tutorgauge/runtime';

@Controller()
export class StudentController {
  private readonly take: () => Promise<void>;

  constructor(
    trials: TrialWorker,
    turns: ReplayService,
    private readonly callService: CallService,
  ) {
    this.take = trials.at('student', (assignment) => turns.play('student', assignment));
  }

  @OnQueue('student')
  playStudent(): Promise<void> {
    return this.take();
  }

  @OnQuestion('student.keys')
  checkKeys(asked: Asked<'student.keys'>): Answered<'student.keys'> {
    return keyProblems(asked);
  }

  @OnQuestion('student.check')
  checkModel(asked: Asked<'student.check'>): Promise<Answered<'student.check'>> {
    return this.callService.check('student', asked);
  }
}
