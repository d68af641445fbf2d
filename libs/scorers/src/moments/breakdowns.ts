import type { Marks } from '@tutorgauge/domain';
import { jensenShannon, klDivergence } from '@tutorgauge/stats';
import { Gold } from '@tutorgauge/tasks/moments';
import { CATEGORIES, Category, type Orientation } from './categories';
import { actionMark } from './metrics';
import { ActionLabel, type Verdict } from './verdict';

export interface MoveBreakdown {
  /** The trials with at least one classified move. */
  n: Record<Gold | 'overall', number>;
  /** Scored trials that are left out because the judge gave no valid categories. */
  unclassified: number;
  /** Means of each trial's own shares, so that a wordy replay counts no more than a short one. */
  shares: ({ category: Category; name: string; orientation: Orientation; human: number } & Record<
    Gold | 'overall',
    number | null
  >)[];
  /** Between the tutor's moves on scaffolding moments and on rigor moments, in nats, smoothed as upstream does. */
  kl: { scaffolding_to_rigor: number; rigor_to_scaffolding: number; mean: number } | null;
  /**
   * The same with both sides smoothed alike, so that equal shares give 0 however many trials each side has. A summary
   * that release 0.1.0 stored lacks it.
   */
  kl_balanced?: MoveBreakdown['kl'];
  /** From the published human distribution, in bits. The distance is the square root of the divergence. */
  from_human: { js_divergence: number; js_distance: number } | null;
}

export interface Breakdowns extends Record<string, unknown> {
  /** Trials by gold label, then by what the tutor did. */
  actions: Record<string, Record<string, number>>;
  moves?: MoveBreakdown;
}

export function moveMarks(gold: Gold | null, { statements, unclassified }: Verdict): Marks {
  if (gold === null) return {};
  if (unclassified) return { unclassified: 1 };
  const moves = statements.flatMap(({ category }) => category ?? []);
  if (moves.length === 0) return {};
  const marks: Marks = { [`moves.${gold}`]: 1 };
  for (const category of new Set(moves)) {
    marks[`moves.${gold}.${category}`] = moves.filter((move) => move === category).length / moves.length;
  }
  return marks;
}

function moveBreakdown(totals: Marks): MoveBreakdown | null {
  const total = (mark: string): number => totals[mark] ?? 0;
  const [scaffolding, rigor] = [total('moves.scaffolding'), total('moves.rigor')];
  const n = { scaffolding, rigor, overall: scaffolding + rigor };
  const unclassified = total('unclassified');
  if (n.overall + unclassified === 0) return null;

  const sum = (group: keyof typeof n, category: Category): number =>
    group === 'overall' ? sum('scaffolding', category) + sum('rigor', category) : total(`moves.${group}.${category}`);
  const share = (group: keyof typeof n, category: Category): number | null =>
    n[group] > 0 ? sum(group, category) / n[group] : null;
  const shares = Category.options.map((category) => ({
    category,
    ...CATEGORIES[category],
    human: CATEGORIES[category].human / 100,
    scaffolding: share('scaffolding', category),
    rigor: share('rigor', category),
    overall: share('overall', category),
  }));

  // Upstream's smoothing, (share · n + 1) / (n + 13). The divergences scale their weights to sum to 1.
  const diverge = (size: (gold: Gold) => number): MoveBreakdown['kl'] => {
    if (scaffolding === 0 || rigor === 0) return null;
    const smoothed = (gold: Gold): number[] =>
      Category.options.map((category) => sum(gold, category) * (size(gold) / n[gold]) + 1);
    const scaffolding_to_rigor = klDivergence(smoothed('scaffolding'), smoothed('rigor'));
    const rigor_to_scaffolding = klDivergence(smoothed('rigor'), smoothed('scaffolding'));
    return { scaffolding_to_rigor, rigor_to_scaffolding, mean: (scaffolding_to_rigor + rigor_to_scaffolding) / 2 };
  };
  const found = { n, unclassified, shares, kl: diverge((gold) => n[gold]), kl_balanced: diverge(() => n.overall / 2) };
  if (n.overall === 0) return { ...found, from_human: null };

  const js_divergence = jensenShannon(
    shares.map(({ overall }) => overall ?? 0),
    shares.map(({ human }) => human),
  );
  return { ...found, from_human: { js_divergence, js_distance: Math.sqrt(js_divergence) } };
}

/** Both are by gold label, so moments without one have neither. */
export function breakdowns(totals: Marks): Partial<Breakdowns> {
  if (totals.without_gold && totals.without_gold === totals.judged) return {};
  const counts = (gold: Gold): Record<string, number> =>
    Object.fromEntries(ActionLabel.options.map((label) => [label, totals[actionMark(gold, label)] ?? 0]));
  const moves = moveBreakdown(totals);
  return { actions: Object.fromEntries(Gold.options.map((gold) => [gold, counts(gold)])), ...(moves && { moves }) };
}
