import type { GateCheck, Marks, Metric } from '@tutorgauge/domain';
import { projectEstimate } from '../estimate';
import { beside, check, unmeasured } from './check';
import { moreClusters } from './sample-size';

export interface Minimum {
  metric: Metric;
  clusters: Marks[];
  at_least: number;
}

export function minimumCheck({ metric, clusters, at_least }: Minimum, unit: string): GateCheck {
  const { at, error } = projectEstimate(metric, clusters);
  const { value, low, high, reason } = at(1);
  if (value === null || low === null || high === null) return unmeasured('minimum', metric, reason);
  const finding = `${metric.title} is ${value.toFixed(3)}; its lower bound, ${beside(low, at_least)},`;
  if (low >= at_least) return check('minimum', metric, 'pass', `${finding} reaches ${at_least}.`);
  if (high < at_least) return check('minimum', metric, 'fail', `${finding} is below ${at_least}.`);

  const needed = moreClusters({ clusters: clusters.length, error, unit }, (growth) => {
    const { low, high } = at(growth);
    return { toPass: at_least - low!, toFail: high! - at_least };
  });
  const remedy =
    needed?.advice ?? 'No amount of data would settle it. Lower the minimum, or count misses with --max-misses.';
  const text = `${finding} is below ${at_least}, but its interval reaches that, so the check is inconclusive. ${remedy}`;
  return { ...check('minimum', metric, 'inconclusive', text), more_conversations: needed?.more ?? null };
}
