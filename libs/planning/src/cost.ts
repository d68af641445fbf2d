import { totalCost, type Counts, type Spending } from '@tutorgauge/domain';
import type { PlannedRun } from './comparability';
import { worksAt } from './kinds';

/** What the tutor alone cost for each trial of a cell. Null until the run ends, or if it played no replays itself. */
export function costPerConversation(
  { plan, finished_at }: PlannedRun,
  ofCell: Spending[],
  { scored, failed }: Counts,
): number | null {
  const cost = totalCost(ofCell.filter(({ role }) => role === 'tutor'));
  return cost === null || !finished_at || !worksAt(plan, 'tutor') ? null : cost / (scored + failed);
}
