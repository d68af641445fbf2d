import type { Benchmark } from '@tutorgauge/domain';
import { labelling } from '@tutorgauge/labelling/moments';
import type { Verdict } from '@tutorgauge/scorers/moments';
import { identifyMoment } from '@tutorgauge/sources/erasure';
import { momentsSource } from '@tutorgauge/sources/moments';
import { transcriptsSource } from '@tutorgauge/sources/transcripts';
import { momentsTask, type Moment, type Replay } from '@tutorgauge/tasks/moments';
import { tutorMoments } from '@tutorgauge/upstream/moments';

/** TutorMoments: at a moment of a real lesson, does the tutor help or hold back as teachers would? */
export const moments: Benchmark<Moment, Replay, Verdict, null> = {
  name: 'moments',
  sources: [momentsSource, transcriptsSource],
  task: momentsTask,
  identify: identifyMoment,
  scorer: 'paper',
  scorerWithoutGold: 'blind',
  calibratedScorer: 'blind',
  upstream: tutorMoments,
  labelling,
};
