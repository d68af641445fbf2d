import { readFileSync } from 'node:fs';
import { breaksBetween, spellOut } from './breaks';
import { currentInterface } from './interface';

const current = currentInterface();
const recorded = (file) => JSON.parse(readFileSync(new URL(file, import.meta.url), 'utf8'));

test.each(Object.keys(current))('nothing in %s is removed or narrowed', (file) => {
  expect(breaksBetween(recorded(file), current[file])).toEqual([]);
});

test.each(Object.keys(current))('everything that was added is recorded in %s, by tools/record-interface.ts', (file) => {
  expect(breaksBetween(current[file], recorded(file))).toEqual([]);
});

test('the description of the API names its schemas, and has no tuple', () => {
  const { paths, components } = current['openapi.json'];
  expect(JSON.stringify(paths)).not.toContain('"properties"');
  expect(JSON.stringify(components)).not.toContain('prefixItems');
  expect(components.schemas.MetricInfo.properties.range).toMatchObject({ items: { type: 'number' }, maxItems: 2 });
});

describe('the check', () => {
  const request = (api) => api.paths['/v1/runs'].post.requestBody.content['application/json'].schema;
  const response = (api) => api.paths['/v1/runs/{id}'].get.responses[200].content['application/json'].schema;
  const flag = (commands, name) => commands['tutorgauge run'].parameters.find((parameter) => parameter.name === name);
  const breaksAfter = (file, change) => {
    const changed = spellOut(recorded(file));
    change(changed);
    return breaksBetween(recorded(file), changed);
  };

  test.each([
    ['a removed route', 'openapi.json', (api) => delete api.paths['/v1/gate']],
    ['a removed input', 'openapi.json', (api) => delete request(api).properties.sample],
    ['a newly required input', 'openapi.json', (api) => request(api).required.push('judge')],
    ['a lower limit', 'openapi.json', (api) => (request(api).properties.trials.maximum = 5)],
    ['a new pattern', 'openapi.json', (api) => (request(api).properties.dataset.pattern = '^a')],
    [
      'alternatives that take less',
      'openapi.json',
      (api) => (request(api).properties.dataset = { anyOf: [{ type: 'null' }] }),
    ],
    ['a changed type', 'openapi.json', (api) => (response(api).properties.id.type = 'integer')],
    ['an output that became optional', 'openapi.json', (api) => response(api).required.pop()],
    [
      'a removed output named like prose',
      'openapi.json',
      (api) => delete response(api).properties.metric_info.items.properties.description,
    ],
    ['a removed command', 'commands.json', (commands) => delete commands['tutorgauge runs show']],
    ['a renamed flag', 'commands.json', (commands) => (flag(commands, '--fresh').name = '--anew')],
    ['a newly required flag', 'commands.json', (commands) => (flag(commands, '--judge').required = true)],
    ['a flag that takes fewer values', 'commands.json', (commands) => (flag(commands, '--tutors').takes = 'one')],
  ])('finds %s', (_, file, change) => {
    expect(breaksAfter(file, change)).toHaveLength(1);
  });

  test('follows a reference to a named schema', () => {
    const changed = structuredClone(current['openapi.json']);
    delete changed.components.schemas.MetricInfo.properties.range;
    expect(breaksBetween(current['openapi.json'], changed)).toContainEqual(
      expect.stringMatching(/runs\/{id} › get .* metric_info › items › properties › range is gone/),
    );
  });

  test('allows what is wider', () => {
    const widen = (api) => {
      Object.assign(request(api).properties, { novel: { type: 'string' }, trials: { type: 'integer', minimum: 0 } });
      request(api).properties.sample = { anyOf: [{ type: 'null' }, request(api).properties.sample] };
      response(api).required.push('novel');
      api.paths['/v1/gate'].post.summary = 'In other words.';
    };
    expect(breaksAfter('openapi.json', widen)).toEqual([]);
  });
});
