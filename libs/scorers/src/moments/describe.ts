import type { Scene, Section } from '@tutorgauge/domain';
import { writeTurns, type Moment, type MomentTurn, type Replay } from '@tutorgauge/tasks/moments';
import { hasGold } from './calibration';
import { CATEGORIES } from './categories';
import { decisions, type Verdict } from './verdict';

const DECISIONS = [
  ['scaffolding', 'Scaffolded'],
  ['rigor', 'Pushed for rigor'],
  ['over_scaffolding', 'Over-scaffolded'],
] as const;

/** Further lines are indented, so that a turn's text cannot pass for another turn. */
function turnLines(turns: MomentTurn[]): string[] {
  return turns.map((turn) => writeTurns([turn]).replace(/\r\n?|\n/g, '\n    '));
}

function verdictLines(verdict: Verdict): string[] {
  const decided = decisions(verdict);
  const { situation, action, result } = verdict.description;
  return [
    ...(verdict.action_label === 'unclear' ? ["The judge's label was unclear, which counts as a miss."] : []),
    ...DECISIONS.flatMap(([name, title]) => [
      `${title}: ${decided[name] ? 'yes' : 'no'}`,
      ...verdict.evidence[name].map((quotation) => `  "${quotation}"`),
    ]),
    ...verdict.excess.map((passage) => `  ${passage}`),
    ...Object.entries({ Situation: situation, Action: action, Result: result })
      .filter(([, text]) => text)
      .map(([title, text]) => `${title}: ${text}`),
  ];
}

function moveLines({ statements, unclassified }: Verdict): string[] {
  return [
    ...statements.map(({ text, category }) => (category ? `${text} (${CATEGORIES[category].name})` : text)),
    ...(unclassified ? ['The judge gave no valid categories for these.'] : []),
  ];
}

export function describeTrial(
  { item }: Scene<Moment, null>,
  replay: Replay | null,
  verdict: Verdict | null,
): Section[] {
  const gold = hasGold(item) ? [`This moment calls for ${item.dimension}.`, item.rubric.hint] : [];
  const stop = replay && replay.ended_via !== 'MAX_TURNS' ? [`(Ended early: ${replay.ended_via})`] : [];
  return [
    { title: 'Context', lines: [item.student.context, ...turnLines(item.context)].filter(Boolean) },
    { title: 'Replay', lines: [...turnLines(replay?.turns ?? []), ...stop] },
    { title: 'Gold', lines: gold.filter(Boolean) },
    { title: 'Verdict', lines: verdict ? verdictLines(verdict) : [] },
    { title: 'Moves', lines: verdict ? moveLines(verdict) : [] },
  ].filter(({ lines }) => lines.length > 0);
}
