import { totalCost, type Counts, type Spending } from '@tutorgauge/domain';
import type { RunCell } from './comparability';
import { worksAt } from './kinds';

/** What the tutor alone cost for each trial of a cell. Null until the run ends, or if it played no replays itself. */
export function costPerConversation(
  { run: { plan, finished_at, erased_trials = [] }, index }: RunCell,
  ofCell: Spending[],
  { scored, failed }: Counts,
): number | null {
  const cost = totalCost(ofCell.filter(({ role }) => role === 'tutor'));
  // The ledger still has what erased trials cost.
  const trials = scored + failed + erased_trials.filter(({ cell, has_ended }) => cell === index && has_ended).length;
  return cost === null || !finished_at || !worksAt(plan, 'tutor') || trials === 0 ? null : cost / trials;
}
