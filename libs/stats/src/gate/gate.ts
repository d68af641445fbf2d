import { InputError, type GateCheck, type GateOutcome } from '@tutorgauge/domain';
import { baselineChecks, type Paired } from './baseline';
import { check, overallOutcome } from './check';
import { minimumCheck, type Minimum } from './minimum';

export interface GateInput {
  planned: number;
  failed: number;
  minimums: Minimum[];
  baseline?: Paired[];
  /** What a cluster is, in the singular. */
  unit?: string;
}

const MOST_FAILED_PERCENT = 5;

/** Passes when every check passes. A check that cannot be measured fails. */
export function gate(input: GateInput): { outcome: GateOutcome; checks: GateCheck[] } {
  const { minimums, baseline, unit = 'conversation' } = input;
  if (baseline?.length === 0)
    throw new InputError('The baseline has no metric to compare. Choose a run of the same benchmark.');
  const checks = [
    failuresCheck(input),
    ...minimums.map((minimum) => minimumCheck(minimum, unit)),
    ...baselineChecks(baseline ?? [], unit),
  ];
  return { outcome: overallOutcome(checks), checks };
}

/** Whether few enough trials failed. If many did, the scored ones may not be representative. */
export function hasFewFailures({ planned, failed }: Pick<GateInput, 'planned' | 'failed'>): boolean {
  return planned > 0 && failed * 100 <= planned * MOST_FAILED_PERCENT;
}

function failuresCheck({ planned, failed }: GateInput): GateCheck {
  const holds = hasFewFailures({ planned, failed });
  const text =
    planned > 0
      ? `${failed} of ${planned} trials failed, ${holds ? 'within' : 'more than'} the ${MOST_FAILED_PERCENT}% allowed.`
      : 'The run has no trials.';
  return check('failures', null, holds ? 'pass' : 'fail', text);
}
