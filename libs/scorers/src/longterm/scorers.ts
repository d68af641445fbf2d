import type { Scorer, ScorerType } from '@tutorgauge/domain';
import type { QuestionBank, Case, Replay } from '@tutorgauge/tasks/longterm';
import { baselines } from './baselines';
import { buildConfusionMatrix } from './confusion';
import { describeVerdict } from './describe';
import { decisions, marks, worstMarks } from './marks';
import { METRICS } from './metrics';
import { paper } from './paper';
import { scoreByRules } from './rules';
import type { Verdict } from './verdict';

/** LongTutor's metrics, by its paper's method. */
export const caseScoring: Scorer<Verdict, Case, Replay, QuestionBank> = {
  metrics: METRICS,
  rules: { version: 1, score: scoreByRules },
  model: paper,
  marks,
  worstMarks,
  decisions,
  describe: describeVerdict,
  breakdowns: (totals) => ({ confusion: buildConfusionMatrix(totals) }),
  baselines,
};

export const longtermScorers: ScorerType[] = [{ name: 'paper', task: 'longterm', create: () => caseScoring }];
