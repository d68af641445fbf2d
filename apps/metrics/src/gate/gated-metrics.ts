import { InputError, type GateRequest, type MeanMetric, type Metric } from '@tutorgauge/domain';
import { sharedMetrics } from '@tutorgauge/planning';
import { Scoring } from '@tutorgauge/scorers';
import { computeValue, sumMarks, whyNull } from '@tutorgauge/stats';
import type { ScoredCell } from '../cell.service';

function requireMetric(metrics: Metric[], name: string): Metric {
  const metric = metrics.find((known) => known.name === name);
  if (metric) return metric;
  throw new InputError(
    `This run has no metric "${name}". Choose from ${metrics.map((known) => known.name).join(', ')}.`,
  );
}

export function readMinimums(metrics: Metric[], { min = {} }: GateRequest): { metric: Metric; at_least: number }[] {
  return Object.entries(min).map(([name, at_least]) => {
    const metric = requireMetric(metrics, name);
    if (metric.lowerIsBetter) throw new InputError(`A lower ${name} is better, so a minimum cannot gate it.`);
    return { metric, at_least };
  });
}

export function readLimits(
  scoring: Scoring,
  { max_misses = {} }: GateRequest,
): { metric: MeanMetric; at_most: number }[] {
  return Object.entries(max_misses).map(([name, at_most]) => ({ metric: scoring.missableMetric(name), at_most }));
}

/** The metrics that the request holds against the baseline by name. */
export function readNamed(metrics: Metric[], request: GateRequest): string[] {
  const { baseline, margin, metrics: chosen } = request;
  const withMargin = Object.keys(request.margins ?? {});
  if (baseline === undefined && (margin !== undefined || withMargin.length > 0))
    throw new InputError('A margin is measured from a baseline. Give a baseline run too.');
  if (baseline === undefined && chosen)
    throw new InputError('--metrics chooses what is held against a baseline. Give a baseline run too.');
  const named = [...new Set([...(chosen ?? []), ...withMargin])].map((name) => requireMetric(metrics, name).name);
  const stray = chosen && withMargin.find((name) => !chosen.includes(name));
  if (stray)
    throw new InputError(
      `${requireMetric(metrics, stray).title} has a margin, but --metrics leaves it out. Add it there.`,
    );
  return named;
}

/**
 * A metric that was named is always gated. Unless `onlyNamed`, so are the headline metrics that both runs share, but
 * for those that neither side has a value of, as when a dataset lacks their gold: they are `skipped`, each with why.
 */
export function chooseGated(
  cells: [before: ScoredCell, after: ScoredCell],
  named: string[],
  onlyNamed: boolean,
): { gated: Metric[]; skipped: [name: string, why: string][] } {
  const shared = sharedMetrics(cells.map(({ run }) => run.plan));
  const lacking = Scoring.load(cells[1].run.plan).metrics.find(
    ({ name }) => named.includes(name) && !shared.some((metric) => metric.name === name),
  );
  if (lacking)
    throw new InputError(
      `The baseline, run ${cells[0].run.id}, does not measure ${lacking.title} in the same way. \`tutorgauge runs rejudge\` scores its replays again.`,
    );
  const totals = cells.map(({ items }) => sumMarks([...items.values()].map(({ marks }) => marks)));
  const wanted = shared.filter(({ name, headline }) => named.includes(name) || (headline && !onlyNamed));
  const gated = wanted.filter(
    (metric) => named.includes(metric.name) || totals.some((side) => computeValue(metric, side) !== null),
  );
  if (gated.length === 0) return { gated: wanted, skipped: [] };
  const skipped = wanted.filter((metric) => !gated.includes(metric));
  return { gated, skipped: skipped.map((metric) => [metric.name, whyNull(metric, 0, totals[1]!)]) };
}
