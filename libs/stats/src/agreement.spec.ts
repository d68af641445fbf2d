import { cohenKappa, krippendorffAlpha } from './agreement';
import { confusionMarks, confusionMetrics, levelMarks, levelMetrics, macroF1 } from './confusion';
import { addMarks, computeValue } from './marks';

// Vectors are from scikit-learn 1.9.1 and krippendorff 0.9.0.
const pairs = [...'aaaaabbbbcccaabbcabc'].map((gold, index): [string, string] => [
  gold,
  'aabaxbbcbcaxaabacabb'[index]!,
]);
const count = (gold: string, predicted: string): number =>
  pairs.filter(([x, y]) => x === gold && y === predicted).length;

describe('agreement', () => {
  it("gives scikit-learn's macro-F1, with stray predictions and an unused label", () => {
    expect(macroF1(count, [...'abc'], [...'abcx'])).toBeCloseTo(0.6547619047619048, 12);
    expect(macroF1(count, [...'abcd'], [...'abcx'])).toBeCloseTo(0.4910714285714286, 12);
  });

  it("gives scikit-learn's kappa", () => {
    expect(cohenKappa(pairs)).toBeCloseTo(0.48529411764705876, 12);
  });

  it("gives scikit-learn's figures for a binary label", () => {
    const totals = {};
    addMarks(totals, confusionMarks('x', true, true), 23);
    addMarks(totals, confusionMarks('x', false, true), 7);
    addMarks(totals, confusionMarks('x', true, false), 11);
    addMarks(totals, confusionMarks('x', false, false), 59);
    const { precision, recall, f1, kappa } = confusionMetrics('x');
    expect([precision, recall, f1, kappa].map((metric) => computeValue(metric, totals))).toEqual(
      [0.7666666666666667, 0.6764705882352942, 0.71875, 0.5871559633027523].map((value) => expect.closeTo(value, 12)),
    );
  });

  it("gives the krippendorff package's alpha, with missing ratings", () => {
    const units = ['aab', 'bb', 'abc', 'c', 'cccc', 'aa', 'bcb', ''].map((unit) => [...unit]);
    expect(krippendorffAlpha(units)).toBeCloseTo(0.41666666666666663, 12);
  });

  it('is null where a figure is undefined', () => {
    const allNo = confusionMarks('x', false, false);
    expect(Object.values(confusionMetrics('x')).map((metric) => computeValue(metric, allNo))).toEqual([
      null,
      null,
      null,
      null,
    ]);
    expect([cohenKappa([]), cohenKappa([['a', 'a']])]).toEqual([null, null]);
    expect([krippendorffAlpha([['a'], ['b']]), krippendorffAlpha([['a', 'a']])]).toEqual([null, null]);
    expect(macroF1(() => 0, ['a'])).toBeNull();
  });
});

it('gives kappa and macro-F1 over several levels, without a level that nobody used', () => {
  const totals = {};
  const rows = { 'no no': 4, 'no partly': 1, 'partly partly': 2, 'partly yes': 3, 'yes yes': 10 };
  for (const [pair, count] of Object.entries(rows)) addMarks(totals, levelMarks('x', ...pair.split(' ')), count);
  const { kappa, macro_f1 } = levelMetrics('x', ['no', 'unused', 'partly', 'yes']);
  // People gave 5, 5 and 10, and the judge 4, 3 and 13. They agree on 16 of 20, and would by chance on 165 of 400.
  expect(computeValue(kappa, totals)).toBeCloseTo((0.8 - 165 / 400) / (1 - 165 / 400), 12);
  expect(computeValue(macro_f1, totals)).toBeCloseTo((8 / 9 + 4 / 8 + 20 / 23) / 3, 12);
});
