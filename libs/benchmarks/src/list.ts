import { InputError, type Benchmark, type Building, type Source, type SourceInput } from '@tutorgauge/domain';
import { conversations } from './conversations';
import { longterm } from './longterm';
import { moments } from './moments';

/** A benchmark is added here, and nowhere in the services. It has the name of its task. */
export const benchmarks: Benchmark[] = [moments, longterm, conversations];

export function benchmarkNamed(name: string): Benchmark {
  const benchmark = benchmarks.find((known) => known.name === name);
  if (!benchmark) throw new InputError(`This version of Tutorgauge has no benchmark "${name}". Upgrade it.`);
  return benchmark;
}

const readRoles = ({ sources }: Benchmark): string[] => sources.flatMap(({ roles }) => roles);

/** What makes a dataset of these files: for the task that was named, or else for the first that reads them. */
export function findSource(files: SourceInput['files'], task?: string): { benchmark: Benchmark; source: Source } {
  const candidates = benchmarks.filter(({ name }) => name === (task ?? name));
  if (candidates.length === 0)
    throw new InputError(`There is no task "${task}". Choose from ${benchmarks.map(({ name }) => name).join(', ')}.`);
  const given = benchmarks.flatMap(readRoles).filter((role) => role in files);
  const benchmark = candidates.find((candidate) => given.every((role) => readRoles(candidate).includes(role)));
  const source = benchmark?.sources.find(({ roles }) => roles.some((role) => role in files));
  if (benchmark && source) return { benchmark, source };
  const choices = candidates.map((candidate) => `${readRoles(candidate).join(', ')} for ${candidate.name}`);
  throw new InputError(`A dataset is made from the files of one benchmark: ${choices.join('; ')}.`);
}

/** The dataset of this name that ships with the product. */
export function findBundled(name: string): { benchmark: Benchmark; build: () => Building } | undefined {
  for (const benchmark of benchmarks) {
    const source = benchmark.sources.find(({ bundled = {} }) => Object.hasOwn(bundled, name));
    if (source) return { benchmark, build: source.bundled![name]! };
  }
  return undefined;
}
