import { paced } from './pacing';

test('other work gets a turn during a pass over many answers, and no student is lost', async () => {
  const students = Array.from({ length: 1000 }, (_, id) => ({ id, rows: new Uint32Array(200) }));
  const seen: (number | 'other work')[] = [];
  setImmediate(() => seen.push('other work'));
  for await (const { id } of paced(students)) seen.push(id);
  expect(seen.slice(0, 500)).toContain('other work');
  expect(seen.filter((each) => each !== 'other work')).toEqual(students.map(({ id }) => id));
});
