import { InputError, type Metric, type Page, type PageQuery, type Slice } from '@tutorgauge/domain';
import type { SlicedTrial } from '@tutorgauge/store';
import { Clusters } from './clusters';

const MOST_VALUES = 1000;
/** With fewer, even a perfect score's interval covers a quarter of the scale. */
const FEWEST_CLUSTERS = 10;
/** Keeps a page within one bus message. */
const ESTIMATES_IN_A_PAGE = 1500;

interface Tally {
  scored: number;
  failed: number;
  clusters: Clusters;
}

const collator = new Intl.Collator('en', { numeric: true });

/** Numbers in their order, then text, then the items that lack the tag. */
function compareValues(a: string | null, b: string | null): number {
  const rank = (value: string | null): number => (value === null ? 2 : /^-?\d+(\.\d+)?$/.test(value) ? 0 : 1);
  return rank(a) - rank(b) || (rank(a) === 0 && Number(a) - Number(b)) || collator.compare(a ?? '', b ?? '');
}

function describeShortage({ clusters }: Tally, metrics: Metric[]): string | null {
  const all = clusters.list();
  if (all.length === 0) return 'No trial of it was scored.';
  if (all.length < FEWEST_CLUSTERS)
    return `Too little data: it rests on ${all.length} conversation${all.length === 1 ? ' or student' : 's or students'}, and needs ${FEWEST_CLUSTERS}.`;
  const thin = metrics.filter(({ count }) => {
    const size = all.filter((marks) => marks[count]).length;
    return size > 0 && size < FEWEST_CLUSTERS;
  });
  if (thin.length === 0) return null;
  return `Too little data for ${thin.map(({ name }) => name).join(', ')}: fewer than ${FEWEST_CLUSTERS} conversations or students count.`;
}

/** A page of a cell's slices. The cursor is the number of slices before it. */
export async function sliceTrials(
  trials: AsyncIterable<SlicedTrial> | Iterable<SlicedTrial>,
  metrics: Metric[],
  { cursor, limit }: PageQuery,
): Promise<Page<Slice>> {
  const tallies = new Map<string | null, Tally>();
  for await (const { value, stage, cluster, marks } of trials) {
    if (!tallies.has(value)) tallies.set(value, { scored: 0, failed: 0, clusters: new Clusters() });
    if (tallies.size > MOST_VALUES)
      throw new InputError(`The tag has more than ${MOST_VALUES} values. Export the run as rows to group by it.`);
    const tally = tallies.get(value)!;
    if (stage === 'scored' || stage === 'failed') tally[stage]++;
    if (marks) tally.clusters.add(cluster, marks);
  }
  const first = Number(cursor ?? 0);
  const end = first + Math.min(limit, Math.ceil(ESTIMATES_IN_A_PAGE / metrics.length));
  const items = [...tallies]
    .sort(([a], [b]) => compareValues(a, b))
    .slice(first, end)
    .map(([value, tally]) => ({
      ...{ value, scored: tally.scored, failed: tally.failed },
      metrics: tally.clusters.estimates(metrics),
      too_little_data: describeShortage(tally, metrics),
    }));
  return { items, next_cursor: end < tallies.size ? String(end) : null };
}
