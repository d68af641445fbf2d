import { seeded } from './seeded';

/**
 * `size` of the items, in their own order and with their labels' proportions. Each label gets one place, the commonest
 * first; each further place goes to the label with the largest remainder. Giving places out one by one is what makes
 * a larger sample contain every smaller one of the same seed.
 */
export function balancedSample<T>(items: readonly T[], getLabel: (item: T) => string, size: number, seed: string): T[] {
  if (size >= items.length) return [...items];
  const positions = new Map<string, number[]>();
  items.forEach((item, position) => {
    const label = getLabel(item);
    if (!positions.has(label)) positions.set(label, []);
    positions.get(label)?.push(position);
  });
  const groups = [...positions]
    .map(([label, all]) => ({ order: seeded(`${seed}/${label}`).shuffle(all), taken: 0 }))
    .sort((x, y) => y.order.length - x.order.length);

  for (let place = 1; place <= size; place++) {
    const remainder = ({ order, taken }: (typeof groups)[number]): number =>
      place * order.length - taken * items.length;
    const next =
      groups[place - 1] ?? groups.reduce((most, group) => (remainder(group) > remainder(most) ? group : most));
    next.taken++;
  }
  const chosen = new Set(groups.flatMap(({ order, taken }) => order.slice(0, taken)));
  return items.filter((_, position) => chosen.has(position));
}
