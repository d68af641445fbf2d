import type { Marks } from '@tutorgauge/domain';
import { sumMarks, computeValue } from '@tutorgauge/stats';
import type { Gold } from '@tutorgauge/tasks/moments';
import { aMoment, aReplay } from '@tutorgauge/testing/moments';
import { breakdowns } from './breakdowns';
import type { Category } from './categories';
import { momentScoring as scoring } from './scorers';
import { buildVerdict, type Verdict } from './verdict';

const scene = (gold: Gold) => ({ item: aMoment('x', gold), shared: null, settings: {}, replay: aReplay() });
const marks = (gold: Gold, found: Partial<Verdict>) => scoring.marks(scene(gold), buildVerdict(found));
const values = (...trials: Marks[]) => scoring.metrics.map((metric) => computeValue(metric, sumMarks(trials)));

it.each([
  ['scaffolding', 'rigor', [1, 1, 1, 1]],
  ['both', 'both', [1, 1, 1, 0]],
  ['rigor', 'rigor', [0, 1, 1, 0]],
  ['both', 'rigor', [1, 1, 1, 0.5]],
  ['unclear', 'neither', [0, 0, 1, 0]],
] as const)('scores %s where support is needed and %s where challenge is', (first, second, expected) => {
  expect(values(marks('scaffolding', { action_label: first }), marks('rigor', { action_label: second }))).toEqual(
    expected,
  );
});

it('counts an over-scaffolded move as a miss, and gives null where a gold label is absent', () => {
  expect(values(marks('rigor', { action_label: 'rigor', over_scaffolding: true }))).toEqual([null, 0, 0, null]);
});

it('gives a missed trial the least of every metric', () => {
  expect(values(scoring.worstMarks(scene('rigor')), scoring.worstMarks(scene('scaffolding')))).toEqual([0, 0, 0, -1]);
});

it('breaks moves down by within-trial shares, with the divergences that Python gives', () => {
  const moved = (gold: Gold, ...moves: Category[]) =>
    marks(gold, { statements: moves.map((category) => ({ text: '', category })) });
  const { moves, actions } = breakdowns(
    sumMarks([
      moved('scaffolding', 'A', 'A', 'C', 'K'),
      moved('scaffolding', 'A'),
      moved('rigor', 'G'),
      marks('rigor', { action_label: 'both', unclassified: true }),
    ]),
  );
  expect(actions.rigor).toEqual({ scaffolding: 0, rigor: 0, both: 1, neither: 1, unclear: 0 });
  expect(moves).toMatchObject({
    n: { scaffolding: 2, rigor: 1, overall: 3 },
    unclassified: 1,
    kl: { scaffolding_to_rigor: expect.closeTo(0.074703, 6), rigor_to_scaffolding: expect.closeTo(0.070687, 6) },
    from_human: { js_distance: expect.closeTo(0.679073, 6) },
  });
  expect(moves?.shares[0]).toMatchObject({ category: 'A', scaffolding: 0.75, rigor: 0, overall: 0.5 });
  expect(breakdowns(marks('rigor', {}))).not.toHaveProperty('moves');
});
