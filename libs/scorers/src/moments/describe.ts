import type { Section } from '@tutorgauge/domain';
import { CATEGORIES } from './categories';
import { decisions, type Verdict } from './verdict';

const DECISIONS = [
  ['scaffolding', 'Scaffolded'],
  ['rigor', 'Pushed for rigor'],
  ['over_scaffolding', 'Over-scaffolded'],
] as const;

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

export function describeVerdict(verdict: Verdict): Section[] {
  return [
    { title: 'Verdict', lines: verdictLines(verdict) },
    { title: 'Moves', lines: moveLines(verdict) },
  ].filter(({ lines }) => lines.length > 0);
}
