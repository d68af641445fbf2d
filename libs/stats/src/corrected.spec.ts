import { correctedEstimate, correctMetric } from './corrected';
import { correctedCoverage, followAdvice } from './correction-simulation';
import { correctedBaselineChecks, correctedMinimumCheck } from './gate/corrected';
import { poweredMean } from './ppi';

const metric = { name: 'rate', title: 'Rate', range: [0, 1], sum: 'met', count: 'judged' };
const Z = 1.959963984540054;

/** The digits, repeated to this length. */
const cycle = (length, digits, scale = 1) => Array.from({ length }, (_, at) => digits[at % digits.length] / scale);
/** Each trial is a cluster of its own. */
const trialsOf = (labels, verdicts, others) =>
  [...verdicts, ...others].map((met, at) => ({
    cluster: `${at}`,
    judge: { judged: 1, met },
    teachers: at < labels.length ? { judged: 1, met: labels[at] } : undefined,
  }));

// From ppi_mean_pointestimate and ppi_mean_ci of ppi-python 0.2.3, with alpha = 0.05.
test.each([
  [
    'a fair judge',
    cycle(60, '1101001110'),
    cycle(60, '1101101100'),
    cycle(250, '1101011'),
    [0.6589602803738318, 0.553793120890077, 0.7641274398575866],
  ],
  [
    'three levels',
    cycle(45, '2210212202', 2),
    cycle(45, '2211202212', 2),
    cycle(100, '2120122', 2),
    [0.6778604136050945, 0.584777213871454, 0.7709436133387351],
  ],
  [
    'a contrary judge, who gets no weight',
    cycle(40, '1100'),
    cycle(40, '0111'),
    cycle(200, '101'),
    [0.5, 0.3450512419238596, 0.6549487580761404],
  ],
  [
    'a timid judge, whose weight stops at 1',
    cycle(40, '51524'),
    cycle(40, '43434'),
    cycle(400, '4334344'),
    [3.3725, 3.0078631498371036, 3.7371368501628957],
  ],
])('agrees with ppi-python on %s', (_, labels, verdicts, others, expected) => {
  const { value, error } = poweredMean(metric, trialsOf(labels, verdicts, others));
  expect([value, value - Z * error, value + Z * error]).toEqual(expected.map((figure) => expect.closeTo(figure, 10)));
});

describe('a corrected figure', () => {
  const fair = trialsOf(cycle(60, '1101001110'), cycle(60, '1101101100'), cycle(250, '1101011'));

  it('gains nothing from repeats within a cluster', () => {
    const [once, thrice] = [fair, [...fair, ...fair, ...fair]].map((trials) => poweredMean(metric, trials).error);
    expect(thrice).toBeCloseTo(once, 4);
  });

  it("is the teachers' own when they have labelled everything, however few", () => {
    const found = correctMetric(metric, trialsOf(cycle(12, '1000'), cycle(12, '1'), []));
    expect(found).toMatchObject({ judge: { value: 1 }, corrected: { value: 0.25, n: 12 }, more_labels: null });
  });

  it('rests on the labels alone where the judge decided nothing', () => {
    expect(
      correctedEstimate(
        metric,
        fair.map((trial) => ({ ...trial, judge: {} })),
      ).corrected.value,
    ).toBeCloseTo(0.6);
  });

  it('has a width when every label is a pass', () => {
    const { corrected } = correctedEstimate(metric, trialsOf(cycle(60, '1'), cycle(60, '110'), cycle(200, '110')));
    expect(corrected).toEqual({ value: 1, low: expect.closeTo(0.05 ** (1 / 60)), high: 1, n: 60 });
  });

  it('is withheld below 30 labels that count, and says how many more to give', () => {
    const half = fair.map((trial, at) => ({ ...trial, teachers: at >= 40 ? undefined : at % 2 ? {} : trial.teachers }));
    expect(correctedEstimate(metric, half)).toMatchObject({ corrected: { value: null, n: 20 }, more_labels: 20 });
  });
});

describe('a corrected gate', () => {
  // The judge passes every trial.
  const labelled = (digits, labels = 100) => trialsOf(cycle(labels, digits), cycle(labels, '1'), cycle(400, '1'));
  const outcomes = (a, b, margin) => correctedBaselineChecks([{ metric, a, b, margin }]).map(({ outcome }) => outcome);

  it.each([
    ['pass', labelled('1111111110'), 0.8],
    ['inconclusive', labelled('1111111110'), 0.88],
    ['fail', labelled('10'), 0.8],
    ['fail', labelled('1', 29), 0.1],
  ])('gives a minimum the outcome %s', (outcome, trials, least) => {
    expect(correctedMinimumCheck(metric, trials, least).outcome).toBe(outcome);
  });

  it('sees a fall that the judge is blind to, and needs labels on both sides', () => {
    expect(outcomes(labelled('1111111110'), labelled('10'), 0.1)).toEqual(['worse', 'worse']);
    expect(outcomes(labelled('10'), labelled('1111111110'), 0.1)).toEqual(['pass', 'pass']);
    expect(outcomes(labelled('10'), labelled('10'), 0.05)).toEqual(['pass', 'inconclusive']);
    expect(outcomes(labelled('10', 0), labelled('10'), 0.5)).toEqual(['fail', 'fail']);
  });
});

// A short form of tools/simulate.ts.
describe('in simulation, 100 labels of 520 clustered trials', () => {
  const study = { items: 520, clusters: 112, correlation: 0.15, labels: 100 };

  it.each([0.5, 0.9, 0.97])("cover the teachers' rate of %d, which the judge's interval does not", (rate) => {
    const { judge, labels_alone, corrected } = correctedCoverage({ ...study, rate }, 200);
    expect(corrected.covered).toBeGreaterThanOrEqual(0.92);
    expect(corrected.meanWidth).toBeLessThan(labels_alone.meanWidth);
    expect(judge.covered).toBeLessThan(0.5);
  });

  it('narrow by a quarter with the labels that are advised', () => {
    expect(followAdvice({ ...study, rate: 0.5 }, 30).width).toBeCloseTo(0.75, 1);
  });
});
