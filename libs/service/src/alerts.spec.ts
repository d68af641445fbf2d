import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Telemetry } from './telemetry';

const { groups } = parse(readFileSync(new URL('../../../k8s/alerts.yaml', import.meta.url), 'utf8'));
const { registry } = new Telemetry({});

test.each(groups[0].rules)('$alert names only metrics and labels that exist', ({ expr }) => {
  const names = expr.match(/\b(?:tutorgauge|process)_\w+/g);
  const labels = [...expr.matchAll(/(?:by \(|\{)(\w+)/g)].map(([, label]) => label);
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter((name) => !findMetric(name))).toEqual([]);
  expect(names.flatMap((name) => findMetric(name).labelNames)).toEqual(expect.arrayContaining(labels));
});

function findMetric(name) {
  const histogram = registry.getSingleMetric(name.replace(/_count$/, ''));
  return registry.getSingleMetric(name) ?? (histogram?.type === 'histogram' ? histogram : undefined);
}
