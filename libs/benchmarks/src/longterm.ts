import type { Benchmark } from '@tutorgauge/domain';
import { labelling } from '@tutorgauge/labelling/longterm';
import type { Verdict } from '@tutorgauge/scorers/longterm';
import { answersSource } from '@tutorgauge/sources/answers';
import { identifyCase } from '@tutorgauge/sources/erasure';
import { longtermTask, type QuestionBank, type Case, type Replay } from '@tutorgauge/tasks/longterm';
import { longTutor } from '@tutorgauge/upstream/longterm';

/** LongTutor: does the tutor remember a student's history, diagnose a mistake from it, and teach to that? */
export const longterm: Benchmark<Case, Replay, Verdict, QuestionBank> = {
  name: 'longterm',
  sources: [answersSource],
  task: longtermTask,
  identify: identifyCase,
  scorer: 'paper',
  cluster: 'student',
  upstream: longTutor,
  labelling,
};
