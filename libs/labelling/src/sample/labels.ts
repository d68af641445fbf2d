import type { CorrectedCell } from '@tutorgauge/domain';
import { groupBy } from '@tutorgauge/sources/transcripts';

/**
 * The labels that may correct a judge: those of the drawn trials up to the first that has none. The start of a random
 * order is a random sample, and the trials that teachers chose not to skip are not.
 */
export function countLabels<Drawn extends { position: number }, Answer>(
  drawn: Drawn[],
  votes: { position: number; answer: Answer }[],
): Pick<CorrectedCell, 'held_back' | 'first_open'> & { counted: (Drawn & { answers: Answer[] })[] } {
  const byPosition = groupBy(votes, ({ position }) => String(position));
  const all = drawn.map((trial) => ({
    ...trial,
    answers: byPosition.get(String(trial.position))?.map(({ answer }) => answer) ?? [],
  }));
  const gap = all.findIndex(({ answers }) => answers.length === 0);
  if (gap < 0) return { counted: all, held_back: 0, first_open: null };
  const held_back = all.slice(gap).filter(({ answers }) => answers.length > 0).length;
  return { counted: all.slice(0, gap), held_back, first_open: all[gap]!.position };
}
