import type { GateCheck, Marks, Metric } from '@tutorgauge/domain';
import { confusionMarks, confusionMetrics, macroF1 } from './confusion';
import { difference, type PairedCluster } from './difference';
import { estimate } from './estimate';
import { gate } from './gate/gate';
import { addMarks } from './marks';
import { percentile } from './rounding';
import { seeded, type Random } from './seeded';

/** How an evaluation set is laid out. Half of its items have each gold label. */
export interface Shape {
  items: number;
  clusters: number;
  /** The correlation of two trials of different items in one cluster. */
  correlation: number;
  repeats: number;
  /** The correlation of two trials of one item: 1 for a deterministic tutor. */
  steadiness: number;
}

export const PUBLISHED: Shape = { items: 520, clusters: 112, correlation: 0.15, repeats: 1, steadiness: 0.6 };
export const SMALL: Shape = { ...PUBLISHED, items: 56, clusters: 12 };

/** A metric whose true value is known. `luck` gives numbers that are uniform on 0..1 and correlated as the shape says. */
export interface SimulatedMetric {
  metric: Metric;
  truth: number;
  marks(luck: (aspect: number) => number, rigor: boolean): Marks;
}

const base = (name: string, count = name) => ({ name, title: name, description: '', headline: true, count }) as const;

/** A rate over the rigor half of the items, or over all of them. */
export function rate(truth: number, over: 'half' | 'all' = 'half', aspect = 0): SimulatedMetric {
  const name = `rate${aspect}`;
  const [hit, miss] = [{ [name]: 1, [`${name}_hit`]: 1 }, { [name]: 1 }];
  return {
    metric: { ...base(name), range: [0, 1], sum: `${name}_hit` },
    truth,
    marks: (luck, rigor) => (!rigor && over === 'half' ? {} : luck(aspect) < truth ? hit : miss),
  };
}

/** Marks from 1 to 5, given 2%, 8%, 20%, 45% and 25% of the time. */
export const teachingMark: SimulatedMetric = {
  metric: { ...base('marked'), range: [1, 5], sum: 'mark' },
  truth: 3.83,
  marks: (luck) => ({ marked: 1, mark: 1 + [0.02, 0.1, 0.3, 0.75].filter((step) => luck(0) >= step).length }),
};

/** Scores that use a small part of their range, skewed to the right, as ROUGE's do. */
export const overlap: SimulatedMetric = {
  metric: { ...base('compared'), range: [0, 1], sum: 'overlap' },
  truth: 0.2,
  marks: (luck) => ({ compared: 1, overlap: 0.1 + 0.3 * luck(0) ** 2 }),
};

/** A tutor that makes each move with the chance `right` where it is called for, and `wrong` where it is not. */
export function adaptivity(right: number, wrong: number): SimulatedMetric {
  const meanLean = (totals: Marks, gold: string): number => (totals[`${gold}_lean`] ?? 0) / (totals[gold] ?? 0);
  return {
    metric: {
      ...base('moments'),
      range: [-1, 1],
      value: (totals) => (meanLean(totals, 'rigor') - meanLean(totals, 'help')) / 2,
    },
    truth: right - wrong,
    marks(luck, rigor): Marks {
      const pushed = Number(luck(0) < (rigor ? right : wrong));
      const scaffolded = Number(luck(1) < (rigor ? wrong : right));
      const lean = pushed - scaffolded;
      return rigor ? { moments: 1, rigor: 1, rigor_lean: lean } : { moments: 1, help: 1, help_lean: lean };
    },
  };
}

/** Four classes of 40%, 30%, 20% and 10%. A miss names the next class. */
export function diagnosis(accuracy: number): SimulatedMetric {
  const shares = [0.4, 0.3, 0.2, 0.1];
  const f1s = shares.map((share, index) => {
    const predicted = share * accuracy + (shares.at(index - 1) ?? 0) * (1 - accuracy);
    return (2 * share * accuracy) / (share + predicted);
  });
  const value = (totals: Marks): number | null => macroF1((x, y) => totals[`${x}>${y}`] ?? 0, ['0', '1', '2', '3']);
  return {
    metric: { ...base('cases'), range: [0, 1], value },
    truth: f1s.reduce((sum, f1) => sum + f1) / 4,
    marks(luck) {
      const gold = [0.4, 0.7, 0.9].filter((step) => luck(0) >= step).length;
      return { cases: 1, [`${gold}>${luck(1) < accuracy ? gold : (gold + 1) % 4}`]: 1 };
    },
  };
}

/** A judge that is right with the chance `accuracy`, on a label that `prevalence` of the rows have. */
export function judgeKappa(prevalence: number, accuracy: number): SimulatedMetric {
  const marked = prevalence * accuracy + (1 - prevalence) * (1 - accuracy);
  const chance = prevalence * marked + (1 - prevalence) * (1 - marked);
  return {
    metric: confusionMetrics('label').kappa,
    truth: (accuracy - chance) / (1 - chance),
    marks: (luck) => confusionMarks('label', luck(0) < prevalence, luck(0) < prevalence === luck(1) < accuracy),
  };
}

/** Draws one set, and plays each side on it. A side is the subjects that are measured together. */
function play(shape: Shape, sides: SimulatedMetric[][], random: Random): Marks[][] {
  // A subject measured alone may use two numbers; those measured together use one each.
  const aspects = Array.from({ length: Math.max(2, sides[0]?.length ?? 0) });
  // Keeping a parent's number with chance c leaves it uniform, and correlates two children by c².
  const inherit = (parent: number[], correlation: number): number[] =>
    parent.map((luck) => (random.next() < Math.sqrt(correlation) ? luck : random.next()));

  const clusters = Array.from({ length: shape.clusters }, () => ({
    luck: aspects.map(() => random.next()),
    leaning: random.next(),
    totals: sides.map((): Marks => ({})),
  }));
  // Each further item joins the cluster of an earlier one, which gives a geometric spread of sizes.
  const homes = [...clusters];
  while (homes.length < shape.items) homes.push(random.pick(homes));
  const items = homes.map((home) => ({ home, order: home.leaning + random.next() })).sort((x, y) => x.order - y.order);

  items.forEach(({ home }, index) => {
    const itemLuck = inherit(home.luck, shape.correlation / shape.steadiness);
    for (let repeat = 0; repeat < shape.repeats; repeat++) {
      home.totals.forEach((totals, side) => {
        const luck = inherit(itemLuck, shape.steadiness);
        for (const subject of sides[side] ?? []) {
          addMarks(
            totals,
            subject.marks((aspect) => luck[aspect] ?? 0, index < shape.items / 2),
          );
        }
      });
    }
  });
  return clusters.map(({ totals }) => totals);
}

function playPair(shape: Shape, a: SimulatedMetric[], b: SimulatedMetric[], random: Random): PairedCluster[] {
  return play(shape, [a, b], random).map(([a = {}, b = {}]) => ({ a, b }));
}

export interface Coverage {
  /** The share of the intervals that held the truth. */
  covered: number;
  /** The share of draws that gave no interval. */
  withheld: number;
  meanWidth: number;
}

type Interval = { low: number | null; high: number | null };

function measureCoverage(truth: number, draws: number, draw: (random: Random) => Interval): Coverage {
  const random = seeded('coverage');
  let [covered, given, width] = [0, 0, 0];
  for (let count = 0; count < draws; count++) {
    const { low, high } = draw(random);
    if (low === null || high === null) continue;
    given++;
    width += high - low;
    if (low <= truth && truth <= high) covered++;
  }
  return { covered: covered / given, withheld: 1 - given / draws, meanWidth: width / given };
}

export function coverage(shape: Shape, subject: SimulatedMetric, draws: number): Coverage {
  return measureCoverage(subject.truth, draws, (random) =>
    estimate(subject.metric, play(shape, [[subject]], random).flat()),
  );
}

export function differenceCoverage(shape: Shape, a: SimulatedMetric, b: SimulatedMetric, draws: number): Coverage {
  return measureCoverage(b.truth - a.truth, draws, (random) => difference(a.metric, playPair(shape, [a], [b], random)));
}

/** How often a rerun passes a baseline of independent rates, the first of which has fallen by `fall`. */
export function passRate(shape: Shape, rates: number[], fall: number, draws: number): number {
  const tutor = (drop: number): SimulatedMetric[] =>
    rates.map((truth, index) => rate(truth - (index ? 0 : drop), 'half', index));
  const [before, after] = [tutor(0), tutor(fall)];
  const random = seeded('gate');
  let passed = 0;
  for (let count = 0; count < draws; count++) {
    const clusters = playPair(shape, before, after, random);
    const baseline = before.map(({ metric }) => ({ metric, clusters }));
    if (gate({ minimums: [], baseline, planned: shape.items, failed: 0 }).outcome === 'pass') passed++;
  }
  return passed / draws;
}

/**
 * Follows the gate's advice: where a margin is inconclusive, it adds `share` of the clusters that were asked for, and
 * asks again. Gives the share of those that were then settled, and the median number asked for.
 */
export function settleRate(
  shape: Shape,
  fall: number,
  margin: number,
  draws: number,
  share = 1,
): { settled: number; more: number } {
  const [before, after] = [rate(0.7), rate(0.7 - fall)];
  const random = seeded('settle');
  const check = (clusters: PairedCluster[]): GateCheck =>
    gate({ minimums: [], baseline: [{ metric: before.metric, clusters, margin }], planned: 1, failed: 0 }).checks[2]!;
  const asked: number[] = [];
  let settled = 0;
  for (let count = 0; count < draws; count++) {
    const first = playPair(shape, [before], [after], random);
    const more = check(first).more_conversations;
    if (!more) continue;
    asked.push(more);
    const clusters = Math.ceil(more * share);
    const further = { ...shape, clusters, items: Math.round((clusters * shape.items) / shape.clusters) };
    if (check([...first, ...playPair(further, [before], [after], random)]).outcome !== 'inconclusive') settled++;
  }
  return { settled: settled / asked.length, more: percentile(asked, 50) ?? 0 };
}
