import type { Scorer, ScorerType, Settings } from '@tutorgauge/domain';
import type { QuestionBank, Case, Replay } from '@tutorgauge/tasks/longterm';
import { baselines } from './baselines';
import { buildConfusionMatrix } from './confusion';
import { describeVerdict } from './describe';
import { decisions, marks, worstMarks } from './marks';
import { METRICS } from './metrics';
import { paper } from './paper';
import { plainTurns } from './plain-turns';
import { scoreByRules } from './rules';
import { teachers } from './teachers';
import type { Verdict } from './verdict';

/** LongTutor's metrics, by its paper's method. */
export const caseScoring: Scorer<Verdict, Case, Replay, QuestionBank> = {
  metrics: METRICS,
  rules: { version: 1, score: scoreByRules },
  model: paper,
  marks,
  worstMarks,
  decisions,
  teachers,
  describe: describeVerdict,
  breakdowns: (totals) => ({ confusion: buildConfusionMatrix(totals) }),
  baselines,
};

const paperType: ScorerType<Pick<Settings, 'plain_turns'>> = {
  name: 'paper',
  task: 'longterm',
  options: ({ plain_turns }) => (plain_turns ? { plain_turns } : {}),
  create: ({ plain_turns }) => (plain_turns ? { ...caseScoring, ...plainTurns } : caseScoring),
};

export const longtermScorers: ScorerType[] = [paperType];
