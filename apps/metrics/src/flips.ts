import type { CellComparison, ComparisonRequest, Metric } from '@tutorgauge/domain';
import { computeValue } from '@tutorgauge/stats';
import type { ScoredCell, ScoredItem } from './cell.service';
import { pairedItems } from './pairing';

export type FlipFilter = Pick<ComparisonRequest, 'direction' | 'metric'>;

/** Only a mean has a value on one item. */
export const canFlip = (metric: Metric): boolean => metric.headline && 'sum' in metric;

/** The position of the item's first trial with the highest value, or with the lowest if `sign` is −1. */
function findExtreme({ trials }: ScoredItem, metric: Metric, sign: number): number {
  const height = ({ marks }: ScoredItem['trials'][number]): number => {
    const value = computeValue(metric, marks);
    return value === null ? -Infinity : sign * value;
  };
  return trials.reduce((best, trial) => (height(trial) > height(best) ? trial : best)).position;
}

/** The items on which a headline metric changed. Of an item's repeats, it gives two that differ as their means do. */
export function findFlips(
  a: ScoredCell,
  b: ScoredCell,
  metrics: Metric[],
  only: FlipFilter,
): CellComparison['flipped'] {
  const flipping = metrics.filter(canFlip);
  return pairedItems(a, b).flatMap(({ key, ...pair }) => {
    const changes = flipping.flatMap((metric) => {
      const [before, after] = [computeValue(metric, pair.a.marks), computeValue(metric, pair.b.marks)];
      return before === null || after === null || before === after ? [] : { metric, before, after };
    });
    const shown = changes.find(({ metric, before, after }) => {
      const direction = after > before === Boolean(metric.lowerIsBetter) ? 'worse' : 'better';
      return metric.name === (only.metric ?? metric.name) && direction === (only.direction ?? direction);
    });
    if (!shown) return [];
    const sign = Math.sign(shown.after - shown.before);
    return {
      key,
      item: pair.a.item,
      label: pair.a.label,
      trial_a: findExtreme(pair.a, shown.metric, -sign),
      trial_b: findExtreme(pair.b, shown.metric, sign),
      changes: Object.fromEntries(changes.map(({ metric, before, after }) => [metric.name, { a: before, b: after }])),
    };
  });
}
