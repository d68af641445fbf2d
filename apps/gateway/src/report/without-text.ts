import { TrialSummary, type Miss, type Run } from '@tutorgauge/domain';

/** A provider's error, or a complaint about a judge's answer, can quote the conversation. */
const LEFT_OUT = 'The reason is left out with the text.';

/** Parsing keeps the summary's fields and no others. A judge's note can quote the conversation too. */
export function trialWithoutText(trial: TrialSummary, misses: Miss[]): TrialSummary & { misses: Miss[] } {
  const summary = TrialSummary.parse({
    ...trial,
    failure: trial.failure && { role: trial.failure.role, reason: LEFT_OUT, raw: null },
  });
  return { ...summary, misses: misses.map((miss) => ({ ...miss, quotation: null, note: null })) };
}

export function runWithoutText(run: Run): Run {
  return {
    ...run,
    reason: run.reason && LEFT_OUT,
    cells: run.cells.map((cell) => ({
      ...cell,
      failures: cell.failures.map((failure) => ({ ...failure, reason: LEFT_OUT })),
    })),
  };
}
