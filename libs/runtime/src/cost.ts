import { totalCost, type Counts, type Spending } from '@tutorgauge/domain';
import type { RunRow } from '@tutorgauge/store';
import { modelsOf } from './origin';

/** What the tutor alone cost for each trial of a cell. Null until the run ends, or if it played no replays itself. */
export function costPerConversation(
  { plan, finished_at }: RunRow,
  ofCell: Spending[],
  { scored, failed }: Counts,
): number | null {
  const cost = totalCost(ofCell.filter(({ role }) => role === 'tutor'));
  return cost === null || !finished_at || modelsOf(plan).tutor.length === 0 ? null : cost / (scored + failed);
}
