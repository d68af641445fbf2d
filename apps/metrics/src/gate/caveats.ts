import type { Caveat, GateRequest } from '@tutorgauge/domain';
import { decisionCaveats, type PlannedRun } from '@tutorgauge/planning';
import { Scoring } from '@tutorgauge/scorers';

/** What a reader must know of a gate, above all what it did not check. `skipped` names metrics with no value. */
export function gateCaveats(
  request: GateRequest,
  run: PlannedRun,
  baseline: PlannedRun | undefined,
  skipped: Set<string>,
): Caveat[] {
  const { metrics } = Scoring.load(run.plan);
  const caveats = metrics
    .filter(({ name }) => skipped.has(name))
    .map(({ title, whyNull = 'Neither run has a value for it.' }) => ({
      code: 'not_checked',
      text: `${title} was not checked against the baseline. ${whyNull}`,
    }));
  if (Object.keys(request.min ?? {}).length === 0 && !baseline)
    caveats.push({ code: 'no_threshold', text: 'With no --min or --baseline, no score was checked.' });
  return [...caveats, ...decisionCaveats(baseline ? [run, baseline] : [run])];
}
