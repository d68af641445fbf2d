import type { ItemSummary } from '@tutorgauge/domain';
import { balancedSample } from '@tutorgauge/stats';

/** The seed never changes, so two runs with the same `--sample` play the same items. */
export function sampled(items: ItemSummary[], size: number | null): ItemSummary[] {
  return size === null ? items : balancedSample(items, ({ label }) => label, size, 'sample');
}
