import type { Scorer, ScorerType } from '@tutorgauge/domain';
import type { Moment, Replay } from '@tutorgauge/tasks/moments';
import { blind } from './blind';
import { breakdowns, moveMarks } from './breakdowns';
import { readLabels } from './calibration';
import { describeVerdict } from './describe';
import { metrics, scoreMarks } from './metrics';
import { paper } from './paper';
import { judgeByRules, RULES_VERSION } from './rules/rules';
import type { Options } from './taxonomy';
import { teachers } from './teachers';
import { actionLabel, decisions, buildVerdict, type Verdict } from './verdict';

type MomentScorer = Scorer<Verdict, Moment, Replay, null>;

/** TutorMoments' metrics. The scorers of moments differ only in how a model reaches the verdict. */
export const momentScoring: MomentScorer = {
  metrics,
  rules: {
    version: RULES_VERSION,
    score({ item, replay }) {
      // The rules read speech, and would take a tool's arguments for it.
      const spoken = replay.turns.filter(({ event }) => !event);
      const { scaffolding, rigor, over_scaffolding, evidence } = judgeByRules(item.context, spoken);
      return buildVerdict({ action_label: actionLabel(scaffolding, rigor), over_scaffolding, evidence });
    },
  },
  marks: ({ item }, verdict) => ({ ...scoreMarks(item.dimension, verdict), ...moveMarks(item.dimension, verdict) }),
  worstMarks({ item }) {
    const action_label = item.dimension === 'rigor' ? 'scaffolding' : 'rigor';
    return scoreMarks(item.dimension, buildVerdict({ action_label, over_scaffolding: true }));
  },
  decisions,
  teachers,
  describe: describeVerdict,
  breakdowns,
};

function judgedBy(name: string, model: (options: Options) => MomentScorer['model']): ScorerType<Options> {
  return {
    name,
    task: 'moments',
    options: ({ taxonomy = true }, judgeIsModel) => ({ taxonomy: taxonomy && judgeIsModel }),
    create: (options) => ({ ...momentScoring, model: model(options) }),
    calibration: { options: { taxonomy: false }, read: (files) => readLabels(files, name) },
  };
}

export const momentScorers: ScorerType[] = [
  judgedBy('paper', paper),
  judgedBy('blind', blind),
  { name: 'upstream', task: 'moments', unlisted: true, create: () => momentScoring },
];
