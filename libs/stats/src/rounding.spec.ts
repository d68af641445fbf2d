import { percentile, roundHalfEven } from './rounding';

// Vectors are from Python 3.11.7.
describe('rounding', () => {
  it.each([
    [0.5, 0, 0],
    [1.5, 0, 2],
    [2.5, 0, 2],
    [-2.5, 0, -2],
    [0.125, 2, 0.12],
    [-0.375, 2, -0.38],
    [2.675, 2, 2.67],
    [0.0625, 3, 0.062],
    [0.8585, 3, 0.859],
    [0.0005, 3, 0.001],
    [1e22, 2, 1e22],
  ])('rounds %f to %i decimals as %f', (value, digits, expected) => {
    expect(roundHalfEven(value, digits)).toBe(expected);
  });

  it.each([
    [0, null, null],
    [1, 0, 0],
    [10, 5, 9],
    [30, 15, 27],
    [50, 25, 47],
    [336, 168, 318],
  ])("takes the percentiles of %i values at upstream's indices", (length, p50, p95) => {
    const values = Array.from({ length }, (_, index) => length - 1 - index);
    expect([percentile(values, 50), percentile(values, 95)]).toEqual([p50, p95]);
  });
});
