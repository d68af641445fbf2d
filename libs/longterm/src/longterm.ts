import type { Benchmark } from '@tutorgauge/domain';
import type { Bank, Case } from './case/case';
import { build } from './datasets/build';
import { exportDataset } from './datasets/export';
import { share } from './datasets/share';
import { labelling } from './labelling/labelling';
import { describe } from './results/describe';
import { exportCell, leaderboardRow } from './results/export';
import { PUBLISHED } from './results/published';
import { viewCase } from './results/view-case';
import { sample } from './sample/sample';
import { baselines } from './scoring/baselines';
import { confusionOf } from './scoring/confusion';
import { decisions, marks, missed } from './scoring/marks';
import { METRICS } from './scoring/metrics';
import { paperScorer } from './scoring/paper-scorer';
import { scoreByRules } from './scoring/rules';
import type { Verdict } from './scoring/verdict';
import { protocol } from './tutor/protocol';
import type { Replay } from './tutor/replay';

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
