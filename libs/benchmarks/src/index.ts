import { InputError, type Benchmark, type Metric, type MetricInfo, type Source } from '@tutorgauge/domain';
import { longterm } from './longterm';
import { moments } from './moments';

/** A benchmark is added here, and nowhere in the services. */
export const benchmarks: Benchmark[] = [moments, longterm];

export function benchmarkNamed(name: string): Benchmark {
  const benchmark = benchmarks.find((known) => known.name === name);
  if (!benchmark) throw new InputError(`This version of Tutorgauge has no benchmark "${name}". Upgrade it.`);
  return benchmark;
}

/** The benchmark whose dataset these files make. */
export function benchmarkReading(files: Source['files']): Benchmark {
  const given = Object.keys(files);
  const benchmark = benchmarks.find(({ datasets }) => datasets.roles.some((role) => given.includes(role)));
  const foreign = benchmarks
    .filter((other) => other !== benchmark)
    .flatMap(({ datasets }) => datasets.roles.filter((role) => given.includes(role)));
  if (!benchmark || foreign.length > 0) {
    const choices = benchmarks.map(({ name, datasets }) => `${datasets.roles.join(', ')} for ${name}`);
    throw new InputError(`A dataset is made from the files of one benchmark: ${choices.join('; ')}.`);
  }
  return benchmark;
}

export function benchmarkBundling(dataset: string): Benchmark | undefined {
  return benchmarks.find(({ datasets }) => Object.hasOwn(datasets.bundled, dataset));
}

export function metricInfo(metric: Metric): MetricInfo {
  const { name, title, description, headline, range, lowerIsBetter = false, count } = metric;
  const sum = 'sum' in metric ? metric.sum : null;
  return { name, title, description, headline, range, lower_is_better: lowerIsBetter, count, sum };
}
export { longterm } from './longterm';
export { moments } from './moments';
