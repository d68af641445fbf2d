import type { Benchmark } from '@tutorgauge/domain';
import { datasets } from './dataset/datasets';
import type { Moment } from './dataset/moment';
import { labelling } from './labelling/labelling';
import { protocol } from './protocol/protocol';
import type { Replay } from './protocol/replay';
import { describeTrial } from './results/describe';
import { exportCell } from './results/export';
import { importResults } from './results/import';
import { published } from './results/published';
import { leaderboardRow } from './results/summary';
import { scoring } from './scoring/scoring';
import type { Verdict } from './scoring/verdict';

/** TutorMoments: at a moment of a real lesson, does the tutor help or hold back as teachers would? */
export const moments: Benchmark<Moment, Replay, Verdict, null> = {
  name: 'moments',
  datasets,
  protocol,
  scoring,
  results: { describe: describeTrial, export: exportCell, leaderboardRow, published, import: importResults },
  labelling,
};
