import type { Benchmark } from '@tutorgauge/domain';
import { labelling } from '@tutorgauge/labelling/longterm';
import {
  baselines,
  confusionOf,
  decisions,
  describe,
  marks,
  METRICS,
  missed,
  paperScorer,
  scoreByRules,
  type Verdict,
} from '@tutorgauge/scorers/longterm';
import { build, sample } from '@tutorgauge/sources/answers';
import { protocol, share, viewCase, type Bank, type Case, type Replay } from '@tutorgauge/tasks/longterm';
import { exportCell, exportDataset, leaderboardRow, PUBLISHED } from '@tutorgauge/upstream/longterm';

export const longterm: Benchmark<Case, Replay, Verdict, Bank> = {
  name: 'longterm',
  datasets: {
    roles: ['answers', 'questions', 'gold'],
    bundled: { 'sample-longterm': sample },
    build,
    share,
    export: exportDataset,
  },
  protocol,
  scoring: {
    scorers: { paper: paperScorer },
    // The judge with which others have reproduced the paper's figures.
    publishedJudge: 'gemini/gemini-3-flash-preview',
    rules: { version: 1, score: scoreByRules },
    marks,
    decisions,
    missed,
    metrics: METRICS,
    breakdowns: (totals) => ({ confusion: confusionOf(totals) }),
    baselines,
  },
  results: { view: viewCase, describe, export: exportCell, leaderboardRow, published: PUBLISHED },
  labelling,
};
