import type { Building, ItemEntry } from '@tutorgauge/domain';

/** The same dataset, with the tags that `findTags` gives each item in turn. */
export async function* withTags<Item>(
  building: Building<Item>,
  findTags: (entry: ItemEntry<Item>) => ItemEntry['tags'] | Promise<ItemEntry['tags']>,
): Building<Item> {
  for (let next = await building.next(); ; next = await building.next()) {
    if (next.done) return next.value;
    yield 'item' in next.value ? { ...next.value, tags: await findTags(next.value) } : next.value;
  }
}
