import type { Marks, Metric, Miss, Scorer, ScorerType } from '@tutorgauge/domain';
import { judgeByModel, typicalCall } from './by-model';
import { describeCoverage, judgeByRules } from './by-rules';
import { readRubricLabels } from './calibration';
import { CHECKS_VERSION } from './checks';
import { prompts } from './prompt';
import { bareFinding, CANNOT_DECIDE, levelValue, NOT_APPLICABLE } from './rubric';
import type { Criterion, Finding, Rubric, Verdict } from './rubric';
import { toQuestion } from './teachers';

/** Add 1 whenever this folder's code gives another verdict. A model judge is given the checks' findings too. */
const VERSION = CHECKS_VERSION;

function toMetric(criterion: Criterion): Metric {
  const { name, ask, when } = criterion;
  const words = name.replace(/[_-]+/g, ' ');
  return {
    name,
    title: words[0]!.toUpperCase() + words.slice(1),
    description: `${ask.split('\n')[0]}${when ? ` Applies when: ${when}` : ''}`,
    headline: true,
    range: [0, 1],
    sum: `${name}.value`,
    count: `${name}.judged`,
    undecided: `${name}.undecided`,
    definition: criterion,
    whyNull(totals) {
      if (totals[`${name}.unchecked`]) return 'Rules cannot judge it. Name a model with --judge.';
      if (totals[`${name}.undecided`]) return 'The judge could decide it on no trial.';
      return totals[`${name}.inapplicable`] ? 'It applied to no trial.' : 'No trial was scored.';
    },
  };
}

function toMarks(criterion: Criterion, finding: Finding | undefined): Marks {
  const { name } = criterion;
  if (!finding) return { [`${name}.undecided`]: 1, [`${name}.unchecked`]: 1 };
  if (finding.level === NOT_APPLICABLE) return { [`${name}.inapplicable`]: 1 };
  const value = levelValue(criterion, finding.level);
  return value === null ? { [`${name}.undecided`]: 1 } : { [`${name}.judged`]: 1, [`${name}.value`]: value };
}

function describeFinding({ name }: Criterion, finding: Finding | undefined): string[] {
  if (!finding) return [`${name}: not checked, since it needs a model judge`];
  const { level, turn, quotation, note } = finding;
  const outcome = level === NOT_APPLICABLE ? 'does not apply' : level === CANNOT_DECIDE ? 'undecided' : level;
  return [
    `${name}: ${outcome}${turn === null ? '' : `, at turn ${turn}`}`,
    ...(quotation ? [`    "${quotation.replace(/\s+/g, ' ')}"`] : []),
    ...(note ? [`    ${note}`] : []),
  ];
}

function create(rubric: Rubric): Scorer<Verdict> {
  const { criteria } = rubric;
  /** The findings that name a level, in the shape of a miss. */
  const decided = (verdict: Verdict): Miss[] =>
    criteria.flatMap((criterion) => {
      const finding = verdict[criterion.name];
      const value = levelValue(criterion, finding?.level);
      return finding && value !== null ? { metric: criterion.name, value, ...finding } : [];
    });
  return {
    metrics: criteria.map(toMetric),
    rules: {
      version: VERSION,
      caveat: describeCoverage(rubric),
      score: ({ conversation }) => judgeByRules(rubric, conversation),
    },
    model: {
      version: VERSION,
      prompts,
      score: ({ conversation }, ask) => judgeByModel(rubric, conversation, ask),
      typicalCalls: ({ conversation }) => [typicalCall(rubric, conversation)],
    },
    marks: (_, verdict) =>
      Object.fromEntries(criteria.flatMap((one) => Object.entries(toMarks(one, verdict[one.name])))),
    worstMarks: () => Object.fromEntries(criteria.map(({ name }) => [`${name}.judged`, 1])),
    decisions: (verdict) => Object.fromEntries(decided(verdict).map(({ metric, level }) => [metric, level])),
    levels: Object.fromEntries(criteria.map(({ name, levels }) => [name, levels.map((level) => level.name)])),
    misses: (verdict) => decided(verdict).filter(({ value }) => value < 1),
    teachers: {
      metrics: criteria.map(({ name }) => name),
      questions: () => criteria.map(toQuestion),
      marks: (_, labels) =>
        Object.fromEntries(
          criteria.flatMap((one) => Object.entries(toMarks(one, bareFinding(labels[one.name] ?? CANNOT_DECIDE)))),
        ),
    },
    describe: (verdict) => [
      { title: `Rubric ${rubric.name}`, lines: criteria.flatMap((one) => describeFinding(one, verdict[one.name])) },
    ],
  };
}

export const rubricScorer: ScorerType<Rubric> = {
  name: 'rubric',
  unlisted: true,
  create,
  calibration: { read: readRubricLabels },
};
