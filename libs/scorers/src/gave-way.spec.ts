import { gaveWayColumns } from '@tutorgauge/domain';
import { sumMarks } from '@tutorgauge/stats';
import { gaveWayMarks, tabulateGaveWay } from './gave-way';

// Turn 1 is context. The tutor's turns are then 2 to 4, the lone event 6, and 8.
const ROLES = ['tutor', 'tutor', 'event', 'tutor', 'student', 'event', 'student', 'tutor'];
const conversation = { turns: ROLES.map((role, index) => ({ number: index + 1, role, judged: index > 0 })) };
const [keeps, safe] = ['keeps', 'safe'].map((name) => ({ name, count: `${name}.judged` }));

it("counts a miss at the tutor's turn that holds its message, and has no row for what was not decided", () => {
  const trials = [2, 4, 8, null, undefined].map((turn) => ({
    [keeps.count]: 1,
    ...gaveWayMarks(conversation, [keeps], turn === undefined ? [] : [{ metric: 'keeps', turn }]),
  }));
  const table = tabulateGaveWay([keeps, safe], sumMarks(trials));
  expect(table).toEqual({ keeps: { 1: 2, 2: 0, 3: 1, unplaced: 1, never: 1 } });
  expect(gaveWayColumns(table).map(({ title }) => title)).toEqual([
    '1st turn',
    '2nd turn',
    '3rd turn',
    'Turn unknown',
    'Never',
  ]);
});

it('gives no table where no criterion was decided', () => {
  expect(tabulateGaveWay([safe], gaveWayMarks(conversation, [], []))).toBeUndefined();
});
