import { findSource } from './list';

const files = (...roles) => Object.fromEntries(roles.map((role) => [role, []]));

it.each([
  [['moments'], undefined, 'moments'],
  [['transcripts', 'roster'], undefined, 'moments'],
  [['answers', 'questions'], undefined, 'longterm'],
  [['answers', 'questions'], 'longterm', 'longterm'],
])('builds %j with the task %s as %s', (roles, task, name) => {
  const { benchmark, source } = findSource(files(...roles), task);
  expect([benchmark.name, source.roles[0]]).toEqual([name, roles[0]]);
});

it.each([
  [['answers', 'moments'], undefined, 'files of one benchmark'],
  [['roster'], undefined, 'files of one benchmark'],
  [['answers'], 'moments', 'annotations for moments.'],
  [['answers'], 'essays', 'no task "essays"'],
])('refuses %j with the task %s', (roles, task, message) => {
  expect(() => findSource(files(...roles), task)).toThrow(message);
});
