import fc from 'fast-check';
import { balancedSample } from './balanced-sample';
import { seeded } from './seeded';

const sample = (labels: string, size: number, seed = 'x'): number[] =>
  balancedSample(
    [...labels].map((_, index) => index),
    (index) => labels[index]!,
    size,
    seed,
  );
const labelsIn = (labels: string, size: number): string =>
  sample(labels, size)
    .map((index) => labels[index])
    .join('');

describe('seeded', () => {
  it('repeats for one seed and differs for another', () => {
    const draw = (seed: string): string[] => seeded(seed).shuffle([...'abcdefghijkl']);
    expect(draw('one')).toEqual(draw('one'));
    expect(draw('one')).not.toEqual(draw('two'));
  });

  it('shuffles evenly from the first draw of neighbouring seeds', () => {
    const orders = Array.from({ length: 6000 }, (_, index) =>
      seeded(`case ${index}`)
        .shuffle([...'abc'])
        .join(''),
    );
    for (const order of ['abc', 'acb', 'bac', 'bca', 'cab', 'cba']) {
      expect(Math.abs(orders.filter((one) => one === order).length - 1000)).toBeLessThan(110);
    }
  });

  it('refuses to pick from nothing', () => {
    expect(() => seeded('').pick([])).toThrow('nothing');
  });
});

describe('balancedSample', () => {
  it('keeps the proportions, and a place for a rare label', () => {
    expect(labelsIn('a'.repeat(70) + 'b'.repeat(30), 10)).toBe('aaaaaaabbb');
    expect(labelsIn('c' + 'a'.repeat(60) + 'b'.repeat(39), 4)).toBe('caab');
    expect(labelsIn('baaa', 1)).toBe('a');
  });

  it('depends on the seed', () => {
    expect(sample('ab'.repeat(50), 10, 'x')).not.toEqual(sample('ab'.repeat(50), 10, 'y'));
  });

  it('has the size asked for, keeps the order, and contains every smaller sample', () => {
    const labels = fc.string({ unit: fc.constantFrom(...'aaabbcd'), maxLength: 40, size: 'max' });
    fc.assert(
      fc.property(labels, fc.nat(42), (labels, size) => {
        const larger = sample(labels, size + 1);
        expect(larger).toHaveLength(Math.min(size + 1, labels.length));
        expect(larger).toEqual(larger.toSorted((x, y) => x - y));
        expect(larger).toEqual(expect.arrayContaining(sample(labels, size)));
      }),
      { seed: 3 },
    );
  });
});
