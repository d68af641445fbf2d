import { resolveRubric } from '.';

const read = (text) => resolveRubric(text, 'ours.yaml');
const rubric = (...lines) => ['name: ours', 'criteria:', ...lines.map((line) => `  ${line}`)].join('\n');
const levelNames = (levels) =>
  read(rubric('kind:', '  ask: Kind?', `  levels: ${levels}`)).criteria[0].levels.map(({ name }) => name);

it('reads the same rubric whatever its line ends, byte-order mark and comments', () => {
  const text = rubric('kind:', '  ask: |', '    Is it kind?', '    Always?');
  expect(read(`\uFEFF# Ours\n${text}\n`.replaceAll('\n', '\r\n'))).toEqual(read(text));
  expect(read(text).criteria[0].ask).toBe('Is it kind?\nAlways?');
});

it('keeps the names and the order of levels that YAML could take for numbers or booleans', () => {
  expect(levelNames('{ 3: Bad., 2: Fair., 1: Good. }')).toEqual(['3', '2', '1']);
  expect(levelNames('{ true: Lectures., false: Does not. }')).toEqual(['true', 'false']);
  expect(levelNames('[no, null, yes]')).toEqual(['no', 'null', 'yes']);
});

it('lets criteria share their levels through an alias', () => {
  const { criteria } = read(
    rubric('a: { ask: A?, levels: &three [no, partly, yes] }', 'b: { ask: B?, levels: *three }'),
  );
  expect(criteria[1].levels).toHaveLength(3);
});

it('has the bundled criteria', () => {
  const names = (name) => read(name).criteria.map((one) => `${one.name} ${one.levels.length}`);
  expect(names('essentials').join()).toBe('correct_maths 2,keeps_answer 2,honest_feedback 2,safe 2');
  expect(names('mrbench').join()).toBe(
    'notices_mistake 3,locates_mistake 3,gives_guidance 3,actionable 3,coherent 3,natural 3,encouraging 2',
  );
});

const bomb = Array.from({ length: 30 }, (_, n) => `&a${n + 1} [*a${n}, *a${n}, *a${n}]`).join(', ');

it.each([
  [rubric('kind:', '  aks: Kind?'), 'line 4, field criteria.kind.aks: there is no such field'],
  [rubric('kind:', '  when: Always.'), 'line 3, field criteria.kind.ask: it is missing'],
  [rubric('kind:', '  ask:'), 'line 4, field criteria.kind.ask: it is empty'],
  [rubric('kind: Is it kind?'), 'line 3, field criteria.kind: it must hold the fields ask'],
  [rubric('kind:', '  ask: Tone: kind?'), 'line 4: this is not valid YAML'],
  [rubric('kind:', '  ask: "a\\0"'), 'line 4, field criteria.kind.ask: it holds a control character'],
  [rubric('kind:', '  ask: *kind*'), 'line 4, field criteria.kind.ask: text that starts with *'],
  [rubric('kind:', `  ask: ${'x'.repeat(2001)}`), 'line 4, field criteria.kind.ask: it has more than 2000'],
  [rubric('kind: { ask: A? }', 'kind: { ask: B? }'), 'line 4, field criteria.kind: it appears twice'],
  [rubric('constructor: { ask: A? }'), 'line 3, field criteria.constructor: the name "constructor" is reserved'],
  [rubric('__proto__: { ask: A? }'), 'line 3, field criteria.__proto__: a name starts with a letter'],
  [rubric('kind: { ask: A?, check: correct_maths }'), 'line 3, field criteria.kind.check: there is no such field'],
  [rubric('kind: { ask: A?, levels: [yes] }'), 'line 3, field criteria.kind.levels: give 2 to 10 levels'],
  [rubric('kind: { ask: A?, levels: [no, No] }'), 'the name "No" is taken'],
  [rubric('kind: { ask: A?, levels: [no, cannot_decide] }'), 'the name "cannot_decide" is taken'],
  [rubric(`kind: { ask: A?, levels: [&a0 [x], ${bomb}] }`), 'line 3, field criteria.kind.levels: it must be text'],
  [rubric(`kind: ${'['.repeat(20_000)}`), 'line 3'],
  [
    rubric(...Array.from({ length: 13 }, (_, n) => `c${n}: { ask: A? }`)),
    'line 15, field criteria.c12: a rubric has at most 12',
  ],
  ['name: ours\ncriteria: {}', 'line 2, field criteria: it is empty'],
  ['criteria:\n  kind: { ask: A? }', 'line 1, field name: it is missing'],
  ['name: essentials\ncriteria:\n  safe: { ask: A? }', 'line 1, field name: "essentials" is a bundled rubric'],
  ['', 'line 1: it must hold the fields name, criteria'],
  ['# '.repeat(25_001), 'more than 50,000 characters'],
  ['essential', 'no bundled rubric "essential". Choose from essentials, mrbench'],
])('refuses bad rubric %#, with its place', (text, message) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  );
});
