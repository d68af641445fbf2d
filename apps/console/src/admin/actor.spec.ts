import { keysFrom } from './actor';

test("a leaver's keys include those that were made with their keys", () => {
  const made = { first: 'leaver', other: 'colleague', second: 'first', third: 'second', another: 'other' };
  const keys = Object.entries(made).map(([id, created_by]) => ({ id, created_by }));
  expect(keysFrom('leaver', keys.reverse()).map(({ id }) => id)).toEqual(['third', 'second', 'first']);
});
