import { forEachPaced } from './pacing';

test('lets other work run in the middle of a long loop', async () => {
  const seen = [];
  setImmediate(() => seen.push('other work'));
  await forEachPaced(['first', 'last'], (item) => {
    seen.push(item);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);
  });
  expect(seen).toEqual(['first', 'other work', 'last']);
});
