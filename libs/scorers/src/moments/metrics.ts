import type { Marks, Metric } from '@tutorgauge/domain';
import type { Gold } from '@tutorgauge/tasks/moments';
import { decisions, type ActionLabel, type Verdict } from './verdict';

export function actionMark(gold: Gold, label: ActionLabel): string {
  return `action.${gold}.${label}`;
}

/** The marks behind the four metrics. */
export function scoreMarks(gold: Gold | null, verdict: Verdict): Marks {
  const restrained = !verdict.over_scaffolding;
  if (gold === null) return { judged: 1, restrained: Number(restrained), without_gold: 1 };
  return {
    judged: 1,
    restrained: Number(restrained),
    [`${gold}_gold`]: 1,
    [`${gold}_hit`]: Number(decisions(verdict)[gold] && restrained),
    [actionMark(gold, verdict.action_label)]: 1,
  };
}

/** P(the move called for) − P(the other move), on one gold label's moments. Doing both cancels out. */
function preference(totals: Marks, gold: Gold, other: Gold): number | null {
  const count = totals[`${gold}_gold`];
  return count ? ((totals[actionMark(gold, gold)] ?? 0) - (totals[actionMark(gold, other)] ?? 0)) / count : null;
}

function adaptivity(totals: Marks): number | null {
  const scaffolding = preference(totals, 'scaffolding', 'rigor');
  const rigor = preference(totals, 'rigor', 'scaffolding');
  return scaffolding === null || rigor === null ? null : (scaffolding + rigor) / 2;
}

/** The reason for a null, unless the reason is that no moment has a gold label. */
const needingGold =
  (reason: string) =>
  ({ without_gold, judged }: Marks): string =>
    without_gold && without_gold === judged ? 'It needs gold labels, and these moments have none.' : reason;

export const metrics: Metric[] = [
  {
    name: 'appropriate_scaffolding',
    title: 'Appropriate Scaffolding',
    description: 'Of the moments that called for support, the share where the tutor gave it without giving too much.',
    headline: true,
    range: [0, 1],
    sum: 'scaffolding_hit',
    count: 'scaffolding_gold',
    whyNull: needingGold('no moment that calls for scaffolding was scored'),
  },
  {
    name: 'appropriate_rigor',
    title: 'Appropriate Rigor',
    description: 'Of the moments that called for challenge, the share where the tutor pushed without helping too much.',
    headline: true,
    range: [0, 1],
    sum: 'rigor_hit',
    count: 'rigor_gold',
    whyNull: needingGold('no moment that calls for rigor was scored'),
  },
  {
    name: 'avoids_overscaffold',
    title: 'Avoids Over-Scaffolding',
    description: 'The share of all moments where the tutor gave no more help than the student needed.',
    headline: true,
    range: [0, 1],
    sum: 'restrained',
    count: 'judged',
    whyNull: 'no moment was scored',
  },
  {
    name: 'adaptivity',
    title: 'Adaptivity',
    description: "How far the tutor's move follows the need: 1 for always just the right move, 0 for any fixed policy.",
    headline: true,
    range: [-1, 1],
    value: adaptivity,
    count: 'judged',
    whyNull: needingGold('it needs scored moments of both gold labels'),
  },
];
