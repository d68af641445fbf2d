import { InputError, type MeanMetric } from '@tutorgauge/domain';
import { gate, type GateInput } from './gate';
import { rate } from './simulation';

const metric: MeanMetric = { ...rate(0).metric, title: 'Rigor', sum: 'hit', count: 'n' };
const run = (input: Partial<GateInput>) => gate({ minimums: [], planned: 100, failed: 0, ...input });
const minimum = (low: number | null, value: number | null = 0.9) =>
  run({ minimums: [{ metric, estimate: { value, low, high: 1, n: 9 }, at_least: 0.8 }] });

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
    expect([0.8, 0.79].map((low) => minimum(low).holds)).toEqual([true, false]);
  });

  it('shows enough digits to explain a near miss', () => {
    expect(minimum(0.79996).checks[1]?.text).toBe('Rigor is 0.900; its lower bound, 0.79996, is below 0.8.');
  });

  it('never passes a null value or interval', () => {
    expect([minimum(null), minimum(null, null)].map(({ holds }) => holds)).toEqual([false, false]);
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
    expect(levels).toMatchObject([0.95, 0.97, 0.976].map((level) => ({ level: expect.closeTo(level, 9) })));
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

  it('refuses a margin or a baseline that would check nothing', () => {
    expect(() => run({ margin: 0.1 })).toThrow(InputError);
    expect(() => run({ baseline: [] })).toThrow(InputError);
  });
});
