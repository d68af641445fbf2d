import { periodStart, trendPoints } from './trend';
import { markRate } from './trend-simulation';

const metric = { name: 'rate', range: [0, 1], sum: 'met', count: 'judged' };
/** Each period has a hundred students of its own, of whom this many met the criterion. */
const periods = (...rates) =>
  rates.map((met, period) => ({
    start: `p${period}`,
    clusters: new Map(
      Array.from({ length: 100 }, (_, at) => [`${period} ${at}`, { judged: 1, met: Number(at < met) }]),
    ),
  }));
const marked = (points) => points.flatMap(({ start, fall }) => (fall ? `${start} since ${fall.since}` : []));

test.each([
  ['2027-01-03', 'week', '2026-12-28'],
  ['2027-01-04', 'week', '2027-01-04'],
  ['2028-02-29', 'month', '2028-02-01'],
  ['2026-09-17', 'day', '2026-09-17'],
  ['2027-02-29', 'day', null],
  ['Monday', 'week', null],
])('%s is in the %s that starts on %s', (day, by, start) => expect(periodStart(day, by)).toBe(start));

it('marks a fall once, and a further fall again, but no rise', () => {
  const points = trendPoints(metric, periods(90, 90, 60, 60, 20, 90));
  expect(marked(points)).toEqual(['p2 since p0', 'p4 since p2']);
  expect(points[2].fall.difference).toBeCloseTo(-0.3);
});

it('marks a rise where lower is better', () => {
  expect(marked(trendPoints({ ...metric, lowerIsBetter: true }, periods(60, 10, 10, 90)))).toEqual(['p3 since p0']);
});

// A short form of tools/simulate.ts.
it('marks noise on fewer than 5% of lines, and a real fall on most', () => {
  const shape = { periods: 6, conversations: 100, students: 60 };
  expect(markRate(shape, 0.7, 0, 200).any).toBeLessThan(0.05);
  expect(markRate(shape, 0.7, 0.3, 50).last).toBeGreaterThan(0.8);
});
