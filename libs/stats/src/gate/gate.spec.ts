import { InputError, type MeanMetric } from '@tutorgauge/domain';
import { gate, type GateInput } from './gate';
import { PUBLISHED, rate, settleRate } from '../simulation';

const metric: MeanMetric = { ...rate(0).metric, title: 'Rigor', sum: 'hit', count: 'n' };
const run = ({ margin, baseline, ...input }: Partial<GateInput> & { margin?: number }) => {
  const withMargin = baseline?.map((one) => ({ ...one, margin }));
  const result = gate({ minimums: [], planned: 100, failed: 0, baseline: withMargin, ...input });
  return { ...result, holds: result.outcome === 'pass', last: result.checks.at(-1) };
};
const lone = (hits: number, length: number) =>
  Array.from({ length }, (_, index) => ({ n: 1, hit: Number(index < hits) }));
const minimum = (clusters, at_least: number) => run({ minimums: [{ metric, clusters, at_least }] });
const itself = (length: number) => [{ metric, clusters: lone(length / 2, length).map((a) => ({ a, b: a })) }];

/** 100 lone items, of which `falls` go from hit to miss and `rises` the other way. */
const against = (falls: number, rises: number, of = metric) => [
  {
    metric: of,
    clusters: Array.from({ length: 100 }, (_, index) => ({
      a: { n: 1, hit: Number(index >= rises) },
      b: { n: 1, hit: Number(index < 100 - falls) },
    })),
  },
];

describe('gate', () => {
  it('allows 5% of trials to fail, and no more, and never passes a run of none', () => {
    expect([5, 6].map((failed) => run({ failed }).holds)).toEqual([true, false]);
    expect(run({ planned: 0 }).holds).toBe(false);
  });

  it('holds a minimum against the lower bound, not the value', () => {
    // A perfect score on 12 has the lower bound 0.05^(1/12) = 0.77908.
    expect([0.779, 0.78].map((least) => minimum(lone(12, 12), least).holds)).toEqual([true, false]);
  });

  it('shows enough digits to explain a near miss', () => {
    expect(minimum(lone(12, 12), 0.77905).last.text).toBe('Rigor is 1.000; its lower bound, 0.7791, reaches 0.77905.');
  });

  it('never passes a null value or interval', () => {
    expect([minimum(lone(1, 1), 0), minimum([], 0)].map(({ holds }) => holds)).toEqual([false, false]);
    expect(run({ baseline: [{ metric, clusters: [] }] }).holds).toBe(false);
    expect(run({ baseline: [{ metric, clusters: [{ a: { n: 9 }, b: { n: 9 } }] }] }).holds).toBe(false);
  });

  it('fails a baseline only when a metric is shown to be worse', () => {
    const holds = [against(20, 2), against(6, 4), against(2, 20)].map((baseline) => run({ baseline }).holds);
    expect(holds).toEqual([false, true, true]);
  });

  it('says how small a fall it could have seen', () => {
    expect(run({ baseline: against(6, 4) }).checks[1]?.text).toMatch(/could show a fall of more than 0\.063/);
  });

  it('raises the level for more than two metrics', () => {
    const levels = [2, 4, 5].map(
      (length) => run({ baseline: Array.from({ length }, () => against(6, 4)).flat() }).checks[1],
    );
    expect(levels.map(({ text }) => /([\d.]+)% interval/.exec(text)[1])).toEqual(['95', '97', '97.6']);
  });

  it('needs the bad end of each interval inside the margin', () => {
    // The interval is −0.083 to 0.043.
    const holds = (margin: number, of = metric) => run({ baseline: against(6, 4, of), margin }).holds;
    expect([holds(0.09), holds(0.08), holds(0)]).toEqual([true, false, false]);
    const reversed = { ...metric, lowerIsBetter: true };
    expect([holds(0.05, reversed), holds(0.04, reversed)]).toEqual([true, false]);
  });

  it('still fails a clear fall that is inside the margin', () => {
    expect(run({ baseline: against(20, 2), margin: 0.5 }).holds).toBe(false);
  });

  it('refuses a baseline that would check nothing', () => {
    expect(() => run({ baseline: [] })).toThrow(InputError);
  });
});

describe('a check that lacks data', () => {
  it('is inconclusive, apart from one that is worse or below its minimum', () => {
    const outcomes = [against(6, 4), against(20, 2)].map((baseline) => run({ baseline, margin: 0.05 }).outcome);
    expect(outcomes).toEqual(['inconclusive', 'worse']);
    expect([0.78, 0.95].map((least) => minimum(lone(80, 100), least).outcome)).toEqual(['inconclusive', 'fail']);
    expect(run({ baseline: against(6, 4), margin: 0.05, failed: 6 }).outcome).toBe('fail');
  });

  it('tells a cell against itself the number of conversations, and the margin, at which it passes', () => {
    // 1 − 0.05^(1/n) is 0.139 at 20, and first falls below 0.1 at 29.
    const { last } = run({ baseline: itself(20), margin: 0.1 });
    expect(last).toMatchObject({ outcome: 'inconclusive', more_conversations: 9 });
    expect(last.text).toMatch(/rests on 20 conversations.*About 9 more conversations.*a pass.*--margin rate0=0\.14\.$/);
    expect([28, 29].map((length) => run({ baseline: itself(length), margin: 0.1 }).holds)).toEqual([false, true]);
    expect(run({ baseline: itself(20), margin: 0.14 }).holds).toBe(true);
  });

  it('says which way more data would probably go', () => {
    expect(run({ baseline: against(4, 6), margin: 0.03 }).last.text).toContain('more likely as a pass');
    expect(run({ baseline: against(8, 3), margin: 0.03 }).last.text).toContain('more likely as a failure');
    expect(minimum(lone(80, 100), 0.78).last.text).toContain('more likely as a pass');
    expect(minimum(lone(80, 100), 0.82).last.text).toContain('more likely as a failure');
  });

  it('promises nothing where no amount of data would do', () => {
    const checks = [run({ baseline: itself(20), margin: 0 }).last, minimum(lone(12, 12), 1).last];
    expect(checks.map(({ more_conversations }) => more_conversations)).toEqual([null, null]);
  });

  it('is mostly settled by the number of conversations that it asks for, and not by a quarter of it', () => {
    expect(settleRate(PUBLISHED, 0, 0.05, 60).settled).toBeGreaterThan(0.7);
    expect(settleRate(PUBLISHED, 0, 0.05, 60, 0.25).settled).toBeLessThan(0.6);
  });
});
