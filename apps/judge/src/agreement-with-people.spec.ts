import { findScorerType, Scoring } from '@tutorgauge/scorers';
import { agreementWithPeople } from './agreement-with-people';

const scorer = findScorerType('moments', 'brevity').create({});
const scoring = new Scoring([{ spec: { name: 'brevity' }, scorer }], { name: 'judge' });
const task = { describe: () => [] };
let keys = 0;

const row = (labels) => ({ key: `row-${++keys}`, cluster: `lesson-${keys}`, judging: {}, labels });
const rows = (count, people, judge) =>
  Array.from({ length: count }, () => ({
    row: row({ brevity: people }),
    verdicts: [{ scorer: 'brevity', verdict: { longest: judge ? 5 : 500 } }],
  }));
// The judge agrees on 0.7 of these, and would on 0.5 by chance.
const TABLE = [...rows(20, true, true), ...rows(5, true, false), ...rows(10, false, true), ...rows(15, false, false)];

test("gives the figures of a two-by-two table, with people's labels as the truth", () => {
  const { labels, disagreement_count, disagreements } = agreementWithPeople(task, scoring, TABLE);
  expect(labels.brevity).toMatchObject({
    n: 50,
    kappa: expect.closeTo(0.4),
    precision: expect.closeTo(20 / 30),
    recall: expect.closeTo(20 / 25),
    f1: expect.closeTo(40 / 55),
  });
  expect(disagreement_count).toBe(15);
  expect(disagreements.filter(({ people, judge }) => people && !judge)).toHaveLength(5);
});

test('counts a row that the judge failed on, or a label that it did not decide, in no figure', () => {
  const failed = { row: row({ brevity: false }), failure: 'No valid answer.' };
  const undecided = { row: row({ brevity: false }), verdicts: [] };
  expect(agreementWithPeople(task, scoring, [...TABLE, failed, undecided])).toMatchObject({
    planned: 52,
    failed: 1,
    failures: [{ reason: 'No valid answer.', count: 1 }],
    labels: { brevity: { n: 50, left_out: 1, kappa: expect.closeTo(0.4) } },
  });
});
