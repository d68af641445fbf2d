import type { Marks, MeanMetric } from '@tutorgauge/domain';
import fc from 'fast-check';
import { confusionMarks, confusionMetrics } from './confusion';
import { difference } from './difference';
import { estimate } from './estimate';
import { addMarks, sumMarks, computeValue } from './marks';
import { adaptivity, rate } from './simulation';

// Vectors are from SciPy 1.17.1 and statsmodels 0.15.0.
const hitRate: MeanMetric = { ...rate(0).metric, sum: 'hit', count: 'n', whyNull: 'No rigor moments.' };
const mark: MeanMetric = { ...hitRate, range: [1, 5] };
const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));
const near = (value: number): unknown => expect.closeTo(value, 6);
const cluster = fc.integer({ min: 1, max: 9 }).chain((n) => fc.record({ n: fc.constant(n), hit: fc.nat(n) }));

describe('marks', () => {
  it('adds in place, by weight, with a missing mark as 0', () => {
    const into = { a: 1 };
    expect(addMarks(into, { a: 2, b: 3 }, -2)).toBe(into);
    expect(into).toEqual({ a: -3, b: -6 });
    expect(computeValue(hitRate, sumMarks([{ n: 3 }, { n: 1, hit: 1 }]))).toBe(0.25);
  });

  it('gives null, never NaN, where a formula divides by zero', () => {
    expect(computeValue(adaptivity(0, 0).metric, { moments: 2, rigor: 2 })).toBeNull();
  });
});

describe('estimate', () => {
  it("is statsmodels' Wilson interval at the size that its cluster-robust error implies", () => {
    const clusters = times(40, (index) => ({ n: 5, hit: (index * 7) % 6 }));
    expect(estimate(hitRate, clusters)).toEqual({ value: 0.48, low: near(0.37425805), high: near(0.58756472), n: 200 });
  });

  it('matches refitting without each cluster when their sizes differ', () => {
    const sizes = [4, 5, 6, 2, 9, 1, 3, 4, 6, 7, 3, 2];
    const clusters = [3, 1, 6, 0, 7, 1, 2, 0, 5, 2, 3, 1].map((hit, index) => ({ hit, n: sizes[index]! }));
    expect(estimate(hitRate, clusters)).toMatchObject({ low: near(0.35944708), high: near(0.79522191) });
  });

  it("is SciPy's exact one-sided bound over the clusters at a rate of 0 or 1", () => {
    const all = (hit: number): Marks[] => times(20, () => ({ n: 3, hit }));
    expect(estimate(hitRate, all(3))).toEqual({ value: 1, low: near(0.86089166), high: 1, n: 60 });
    expect(estimate(hitRate, all(0))).toEqual({ value: 0, low: 0, high: near(0.13910834), n: 60 });
  });

  it("gives width to a fixed policy's adaptivity of exactly 0", () => {
    const clusters = times(20, () => ({ moments: 2, rigor: 1, help: 1, rigor_lean: 1, help_lean: 1 }));
    const found = estimate(adaptivity(0, 0).metric, clusters);
    expect(found).toMatchObject({ value: 0, low: near(-0.13910834), high: near(0.13910834) });
  });

  it('does not trust a perfect kappa that rests on three positive rows', () => {
    const rows = times(200, (index) => confusionMarks('x', index < 3, index < 3));
    const found = estimate(confusionMetrics('x').kappa, rows);
    expect(found.value).toBe(1);
    expect(found.low).toBeLessThan(0.5);
  });

  it('says why a value or an interval is null', () => {
    expect(estimate(hitRate, [])).toEqual({ value: null, low: null, high: null, n: 0, reason: 'No rigor moments.' });
    expect(estimate(hitRate, [{ n: 50, hit: 25 }, { other: 1 }])).toEqual({
      value: 0.5,
      low: null,
      high: null,
      n: 50,
      reason: expect.stringContaining('at least two'),
    });
  });

  it('reads each cluster a fixed number of times', () => {
    let calls = 0;
    const metric = {
      ...adaptivity(0, 0).metric,
      count: 'n',
      value: (totals: Marks) => (calls++, totals.hit! / totals.n!),
    };
    estimate(
      metric,
      times(25_000, (index) => ({ n: 1, hit: index % 2 })),
    );
    expect(calls).toBeLessThan(25_100);
  });

  it('holds its value, has width, and ignores order, identical repeats and clusters that do not count', () => {
    fc.assert(
      fc.property(fc.array(cluster, { minLength: 2, maxLength: 30 }), (clusters) => {
        const { value, low, high } = estimate(hitRate, clusters);
        expect(0 <= low! && low! <= value! && value! <= high! && high! <= 1 && low! < high!).toBe(true);
        const changed = [...clusters.map((marks) => addMarks({}, marks, 5)).reverse(), { other: 1 }];
        expect(estimate(hitRate, changed)).toMatchObject({ low: near(low!), high: near(high!) });
      }),
      { seed: 1 },
    );
  });
});

describe('difference', () => {
  const marked = (length: number) =>
    times(length, (index) => ({
      a: { n: 1, hit: ((index * 7) % 5) + 1 },
      b: { n: 1, hit: Math.min(5, ((index * index) % 7) + 1) },
    }));
  const flipped = (length: number, flips: number) =>
    times(length, (index) => ({ a: { n: 1, hit: 1 }, b: { n: 1, hit: Number(index >= flips) } }));

  it.each([
    [30, 0.95, -0.81625004, 0.61625004],
    [30, 0.99, -1.06530066, 0.86530066],
    [25_000, 0.95, -0.02483313, 0.02475313],
  ])("is SciPy's paired t interval for %i lone items at level %f", (length, level, low, high) => {
    expect(difference(mark, marked(length), { level })).toMatchObject({
      low: near(low),
      high: near(high),
      detectable: near((high - low) / 2),
      n: length,
      verdict: 'cannot_tell',
    });
  });

  it("is statsmodels' cluster-robust interval for equal clusters", () => {
    const clusters = times(40, (index) => ({
      a: { n: 5, hit: (index * 7) % 6 },
      b: { n: 5, hit: (index * index) % 6 },
    }));
    expect(difference(hitRate, clusters)).toMatchObject({ low: near(-0.16289777), high: near(0.06289777) });
  });

  it('has width when no item flipped', () => {
    const found = difference(hitRate, flipped(20, 0));
    expect(found).toMatchObject({
      difference: 0,
      low: near(-0.13910834),
      high: near(0.13910834),
      verdict: 'cannot_tell',
    });
  });

  it('calls a fall worse, unless lower is better', () => {
    expect(difference(hitRate, flipped(40, 20))).toMatchObject({ a: 1, b: 0.5, difference: -0.5, verdict: 'worse' });
    expect(difference({ ...hitRate, lowerIsBetter: true }, flipped(40, 20)).verdict).toBe('better');
  });

  it('gives no verdict on three clusters, even when all flip', () => {
    expect(difference(hitRate, flipped(3, 3)).verdict).toBe('cannot_tell');
  });

  it('is null, with the reason, when a side has no trials or there is one cluster', () => {
    const empty = difference(hitRate, [{ a: { n: 1 }, b: {} }]);
    expect(empty).toMatchObject({ a: 0, b: null, difference: null, reason: 'No rigor moments.' });
    expect(difference(hitRate, flipped(1, 1))).toMatchObject({ difference: -1, low: null, detectable: null });
  });

  it('refuses a level given as a percentage', () => {
    expect(() => difference(hitRate, [], { level: 95 })).toThrow('0.95');
  });

  it('mirrors when the sides swap, and gives a verdict just when the difference exceeds the detectable one', () => {
    fc.assert(
      fc.property(
        fc.array(fc.record({ a: cluster, b: cluster }), { minLength: 2, maxLength: 40, size: 'max' }),
        (pairs) => {
          const found = difference(hitRate, pairs);
          const swapped = difference(
            hitRate,
            pairs.map(({ a, b }) => ({ a: b, b: a })),
          );
          expect(swapped).toMatchObject({ low: near(-found.high!), high: near(-found.low!) });
          expect(found.verdict !== 'cannot_tell').toBe(Math.abs(found.difference!) > found.detectable!);
        },
      ),
      { seed: 2, numRuns: 300 },
    );
  });
});
