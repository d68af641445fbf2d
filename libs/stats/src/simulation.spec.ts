import { adaptivity, coverage, diagnosis, passRate, PUBLISHED, rate, SMALL } from './simulation';

// A short form of tools/simulate.ts.
describe('simulated runs', () => {
  it("cover the truth 93 to 97% of the time at the published set's shape", () => {
    const { covered } = coverage(PUBLISHED, rate(0.83), 600);
    expect(covered).toBeGreaterThanOrEqual(0.93);
    expect(covered).toBeLessThanOrEqual(0.97);
  });

  it.each([
    ['a rate of 0.5', rate(0.5)],
    ['a rate of 0.98', rate(0.98)],
    ['adaptivity', adaptivity(0.85, 0.35)],
    ['macro-F1', diagnosis(0.6)],
  ])('cover %s at least 90%% of the time with 12 conversations and repeats', (_, subject) => {
    expect(coverage({ ...SMALL, repeats: 2 }, subject, 250).covered).toBeGreaterThanOrEqual(0.9);
  });

  it('let an unchanged tutor pass a baseline of five metrics, and stop a much worse one', () => {
    const shape = { ...PUBLISHED, items: 140, clusters: 60 };
    const rates = [0.83, 0.6, 0.5, 0.7, 0.4];
    expect(passRate(shape, rates, 0, 200)).toBeGreaterThanOrEqual(0.9);
    expect(passRate(shape, rates, 0.4, 20)).toBeLessThan(0.1);
  });
});
