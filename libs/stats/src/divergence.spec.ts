import { jensenShannon, klDivergence } from './divergence';

const p = [0.5, 0.3, 0.2, 0];
const q = [0.1, 0.4, 0.25, 0.25];

describe('divergence', () => {
  it('matches SciPy 1.17.1, for shares and for counts', () => {
    expect(klDivergence(p, q)).toBeCloseTo(0.6737856242186738, 12);
    expect(klDivergence(q, p)).toBe(Infinity);
    expect(jensenShannon([5, 3, 2, 0], q)).toBeCloseTo(0.23717131242990572, 12);
  });

  it('refuses what is not a pair of distributions', () => {
    expect(() => klDivergence(p, [1])).toThrow('length');
    expect(() => jensenShannon([0], [1])).toThrow('weight');
  });
});
