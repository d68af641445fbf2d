import type { Benchmark } from '@tutorgauge/domain';
import { labelling } from '@tutorgauge/labelling/moments';
import { describeTrial, scoring, type Verdict } from '@tutorgauge/scorers/moments';
import { datasets } from '@tutorgauge/sources/moments';
import { protocol, type Moment, type Replay } from '@tutorgauge/tasks/moments';
import { exportCell, importResults, leaderboardRow, published } from '@tutorgauge/upstream/moments';

/** TutorMoments: at a moment of a real lesson, does the tutor help or hold back as teachers would? */
export const moments: Benchmark<Moment, Replay, Verdict, null> = {
  name: 'moments',
  datasets,
  protocol,
  scoring,
  results: { describe: describeTrial, export: exportCell, leaderboardRow, published, import: importResults },
  labelling,
};
