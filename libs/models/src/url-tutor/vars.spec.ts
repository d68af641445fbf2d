import { ModelEntry, resolveModel } from '../entry';
import { bindVars, requireVarsTaken } from './vars';

const bind = (url, pattern, value) =>
  bindVars(resolveModel('ours', { ours: ModelEntry.parse({ url, vars: { x: pattern } }) }), value && { x: value });

test.each([
  ['https://{{x}}.tutor.test/{{trial_id}}', 'pr-12', 'https://pr-12.tutor.test/{{trial_id}}'],
  ['http://127.0.0.1:{{ x }}/a', '8080', 'http://127.0.0.1:8080/a'],
  ['https://tutor.test/{{x}}/a', '../b?c#d', 'https://tutor.test/..%2Fb%3Fc%23d/a'],
  ['https://tutor.test/a?x={{x}}', '1&y={{trial_id}}', 'https://tutor.test/a?x=1%26y%3D%7B%7Btrial_id%7D%7D'],
])('%s with %j is %s', (url, value, address) => {
  expect(bind(url, '.*', value)).toEqual({
    name: 'ours',
    id: 'ours',
    provider: 'url',
    url: address,
    var_values: { x: value },
  });
});

test.each([
  ...['a.test/', 'a@b', 'a.b', 'a:1', 'a#', 'a\\', 'a。b', 'a'.repeat(64)].map((value) => [
    'https://{{x}}.tutor.test/',
    value,
  ]),
  ...['..', '.', 'a\tb'].map((value) => ['https://tutor.test/a/{{x}}/b', value]),
  ['http://127.0.0.1:{{x}}/', '99999'],
])('%s refuses %j, whatever the pattern allows', (url, value) => {
  expect(() => bind(url, '.*', value)).toThrow('--var');
});

test.each(['pr-12x', 'xmain', 'main\n', undefined])('a pattern must match the whole of %j', (value) => {
  expect(() => bind('https://tutor.test/{{x}}', 'pr-[0-9]+|main', value)).toThrow('must match pr-[0-9]+|main');
});

test('a value that no tutor takes is refused', () => {
  expect(() => requireVarsTaken([bind('https://tutor.test/{{x}}', 'a', 'a')], { x: 'a', y: 'b' })).toThrow('"y"');
});

const session = { url: 'https://tutor.test/sessions' };
test.each([
  [{ url: 'https://tutor.test/{{x}}' }, 'declare it under vars'],
  [{ url: 'https://tutor.test/{{session_id}}' }, 'set session'],
  [{ url: 'https://tutor.test{{x}}', vars: { x: '.*' } }, 'lengthen its domain'],
  [{ url: 'https://{{session_id}}.tutor.test', session }, 'only vars in its host'],
  [{ url: 'https://tutor.test/{{x}}', vars: { x: 'a)|(.*' } }, 'not a regular expression'],
  [{ url: 'https://tutor.test/', vars: { x: 'a' } }, 'is not used'],
  [{ url: 'https://tutor.test/', session, body: {} }, 'its id is never sent'],
  [{ url: 'https://tutor.test/', session: { ...session, body: '{{messages}}' } }, '{{messages}} is not known'],
  [{ model: 'openai/a', stream: { format: 'sse' } }, 'can only be false'],
])('the entry %j is refused', (entry, words) => {
  expect(ModelEntry.safeParse(entry).error?.issues[0].message).toContain(words);
});
