import type { ErasedItem, ItemSummary } from '@tutorgauge/domain';
import { balancedSample } from '@tutorgauge/stats';

/** The seed never changes, so two runs with the same `--sample` play the same items. */
export function sampled<Item extends Pick<ItemSummary, 'label'>>(items: Item[], size: number | null): Item[] {
  return size === null ? items : balancedSample(items, ({ label }) => label, size, 'sample');
}

/** A dataset's items as it was built. A sample of these is, without the erased ones, what earlier runs have left. */
export function withErased(items: ItemSummary[], erased: ErasedItem[]): (ItemSummary | ErasedItem)[] {
  return [...items, ...erased].sort((a, b) => a.position - b.position);
}
