import type { FinishedCell, Plan, Summary } from '@tutorgauge/domain';

/** The scores for a `run.finished` event. By the time that it is sent, the run may have been resumed or deleted. */
export function finishedCells(plan: Plan, summary: Summary): FinishedCell[] {
  return plan.cells.map(({ tutor, mode }, cell) => {
    const { scored, failed, metrics } = summary.cells[cell]!;
    const figures = Object.entries(metrics).map(
      ([name, { value, low, high, n }]) => [name, { value, low, high, n }] as const,
    );
    return { tutor: tutor.name, mode: mode.name, scored, failed, metrics: Object.fromEntries(figures) };
  });
}
