import { isMiss, REPEAT_OUTCOMES, repeatMark } from '@tutorgauge/domain';
import type { Conversation, Marks, Metric, RepeatedMisses } from '@tutorgauge/domain';

/** Whether a trial missed again what was missed when its conversation was really held. */
export function repeatMarks({ missed }: Conversation, criteria: Metric[], marks: Marks): Marks {
  const criterion = criteria.find(({ name }) => name === missed);
  if (!criterion) return {};
  const outcome = !marks[criterion.count] ? 'unjudged' : isMiss(criterion, marks) ? 'repeated' : 'avoided';
  return { [repeatMark(criterion.name, outcome)]: 1 };
}

/** Undefined when no trial has these marks. */
export function tabulateRepeats(criteria: Metric[], totals: Marks): RepeatedMisses | undefined {
  const rows = criteria.flatMap(({ name }) => {
    const counts = REPEAT_OUTCOMES.map((outcome) => [outcome, totals[repeatMark(name, outcome)] ?? 0] as const);
    return counts.some(([, count]) => count > 0) ? [[name, Object.fromEntries(counts)] as const] : [];
  });
  return rows.length > 0 ? (Object.fromEntries(rows) as RepeatedMisses) : undefined;
}
