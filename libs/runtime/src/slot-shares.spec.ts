import { shareSlots } from './slot-shares';

const run = (id, project_id, concurrency) => ({ id, project_id, concurrency });

test('a run that is alone can use every slot, and no more', () => {
  expect(shareSlots(512, [run('slow', 'a', 600)], { slow: 12 })).toEqual({ room: { slow: 500 }, usable: 512 });
  expect(shareSlots(512, [run('slow', 'a', 600)], { slow: 512 })).toEqual({ room: { slow: 0 }, usable: 512 });
});

test("another project's run has room while every slot is taken", () => {
  expect(shareSlots(512, [run('slow', 'a', 600), run('small', 'b', 16)], { slow: 512 })).toEqual({
    room: { slow: 0, small: 16 },
    usable: 528,
  });
});

test('a project gains nothing by starting many runs', () => {
  const runs = [...['w', 'x', 'y', 'z'].map((id) => run(id, 'a', 600)), run('other', 'b', 600)];
  expect(shareSlots(512, runs, { w: 512 }).room).toEqual({ w: 0, x: 64, y: 64, z: 64, other: 256 });
});

test('the trials of a run that has stopped keep nobody waiting', () => {
  expect(shareSlots(512, [run('small', 'b', 16)], { cancelled: 512 })).toEqual({ room: { small: 16 }, usable: 528 });
});
