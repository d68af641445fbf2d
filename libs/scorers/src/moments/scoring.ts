import type { Scoring } from '@tutorgauge/domain';
import type { Moment, Replay } from '@tutorgauge/tasks/moments';
import { blind } from './blind';
import { breakdowns, moveMarks } from './breakdowns';
import { readLabels } from './calibration';
import { metrics, scoreMarks } from './metrics';
import { paper } from './paper';
import { judgeByRules, RULES_VERSION } from './rules/rules';
import { actionLabel, decisions, verdictOf, type Verdict } from './verdict';

export const scoring: Scoring<Moment, Replay, Verdict, null> = {
  scorers: { paper, blind },
  publishedJudge: 'anthropic/claude-opus-4-6',
  rules: {
    version: RULES_VERSION,
    score({ item, replay }) {
      const { scaffolding, rigor, over_scaffolding, evidence } = judgeByRules(item.context, replay.turns);
      return verdictOf({ action_label: actionLabel(scaffolding, rigor), over_scaffolding, evidence });
    },
  },
  marks: ({ item }, verdict) => ({ ...scoreMarks(item.dimension, verdict), ...moveMarks(item.dimension, verdict) }),
  decisions,
  calibration: { scorer: 'blind', read: readLabels },
  missed({ item }) {
    const action_label = item.dimension === 'rigor' ? 'scaffolding' : 'rigor';
    return scoreMarks(item.dimension, verdictOf({ action_label, over_scaffolding: true }));
  },
  metrics,
  breakdowns,
};
