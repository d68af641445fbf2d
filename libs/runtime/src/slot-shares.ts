import type { RunningRun } from '@tutorgauge/store';

type Run = Pick<RunningRun, 'id' | 'project_id' | 'concurrency'>;

export interface SlotShares {
  /** How many more trials of each run the worker may take. */
  room: Record<string, number>;
  /** How many trials it could hold in all. */
  usable: number;
}

/**
 * Shares out a worker's slots at one stage, given how many trials it holds of each run. Any run can use a free slot.
 * A call cannot be taken back, so when none is free, a run that is below its share does not wait for one: the worker
 * holds more than `slots` until the others are down to theirs. Projects share equally, and so do a project's runs.
 */
export function shareSlots(slots: number, runs: Run[], held: Record<string, number>): SlotShares {
  const runsOfProject = new Map<string, number>();
  for (const { project_id } of runs) runsOfProject.set(project_id, (runsOfProject.get(project_id) ?? 0) + 1);
  const total = Object.values(held).reduce((sum, count) => sum + count, 0);
  const free = Math.max(slots - total, 0);
  const room: Record<string, number> = {};
  let [wanted, owed] = [0, 0];
  for (const { id, project_id, concurrency } of runs) {
    const share = Math.ceil(slots / runsOfProject.size / runsOfProject.get(project_id)!);
    const [wants, below] = [concurrency, share].map((most) => Math.max(most - (held[id] ?? 0), 0)) as [number, number];
    room[id] = Math.min(wants, Math.max(below, free));
    wanted += wants;
    owed += Math.min(wants, below);
  }
  return { room, usable: total + Math.max(Math.min(wanted, free), owed) };
}
