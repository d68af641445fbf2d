import { totalCost, type Counts, type Spending } from '@tutorgauge/domain';
import type { RunRow } from '@tutorgauge/store';
import { modelsOf } from './origin';

/** What the tutor alone cost for each ended trial of a cell. Null for a run that did not play its own replays. */
export function costPerConversation({ plan }: RunRow, ofCell: Spending[], { scored, failed }: Counts): number | null {
  const cost = totalCost(ofCell.filter(({ role }) => role === 'tutor'));
  return cost === null || scored + failed === 0 || modelsOf(plan).tutor.length === 0 ? null : cost / (scored + failed);
}
