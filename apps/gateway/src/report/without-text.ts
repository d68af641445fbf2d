import { TrialSummary, type Run } from '@tutorgauge/domain';

/** A provider's error, or a complaint about a judge's answer, can quote the conversation. */
const LEFT_OUT = 'The reason is left out with the text.';

/** Parsing keeps the summary's fields and no others. */
export function trialWithoutText(trial: TrialSummary): TrialSummary {
  return TrialSummary.parse({
    ...trial,
    failure: trial.failure && { role: trial.failure.role, reason: LEFT_OUT, raw: null },
  });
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
