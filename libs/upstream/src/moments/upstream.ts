import type { Upstream } from '@tutorgauge/domain';
import type { Verdict } from '@tutorgauge/scorers/moments';
import type { Moment, Replay } from '@tutorgauge/tasks/moments';
import { exportCell } from './export';
import { importResults } from './import';
import { published, publishedModels, publishedParams } from './published';
import { writeRelease } from './release';
import { leaderboardRow } from './summary';

export const tutorMoments: Upstream<Moment, Replay, Verdict, null> = {
  models: publishedModels,
  params: publishedParams,
  published,
  exportDataset: writeRelease,
  exportCell,
  leaderboardRow,
  importResults,
};
