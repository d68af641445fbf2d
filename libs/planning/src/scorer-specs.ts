import {
  InputError,
  isBuiltin,
  ScorerId,
  type Benchmark,
  type CalibrationRequest,
  type JobInputs,
  type Model,
  type Plan,
  type ScorerOptions,
  type ScorerSpec,
  type ScorerType,
  type Settings,
} from '@tutorgauge/domain';
import { findScorerType, offeredScorers, resolveRubric, rubricScorer } from '@tutorgauge/scorers';
import { hashValue } from './hash';
import { ownScorer } from './identity';
import { currentMethod } from './origin';

export interface ScorerRequest extends ScorerOptions, Settings {
  scorer?: string;
  scorers?: string[];
  rubrics?: string[];
}

/** A scorer's spec, as this build and this judge would score. */
export function specifyScorer(type: ScorerType, options: object, judge: Model, name = type.name): ScorerSpec {
  return {
    name,
    type: type.name,
    options,
    added: type.task === undefined,
    ...currentMethod(type.create(options), judge),
  };
}

function findOfferedScorer({ name: task }: Benchmark, name: string): ScorerType {
  return findScorerType(task, name, offeredScorers(task));
}

/** A rubric that is given twice, by name or as text, runs once. */
function specifyRubrics(asked: string[], judge: Model): ScorerSpec[] {
  const rubrics = asked.map((one, index) =>
    resolveRubric(one, asked.length > 1 ? `Rubric ${index + 1}` : 'The rubric'),
  );
  const distinct = new Map(rubrics.map((rubric) => [hashValue(rubric), rubric]));
  return [...distinct.values()].map((rubric) => specifyScorer(rubricScorer, rubric, judge, rubric.name));
}

/** The benchmark's own scorer, then those that run beside it. `own` is its name, unless the request names another. */
export function planScorers(
  benchmark: Benchmark,
  judge: Model,
  request: ScorerRequest,
  { own = benchmark.scorer, inherited = [] }: { own?: string; inherited?: ScorerSpec[] } = {},
): ScorerSpec[] {
  const specify = (type: ScorerType): ScorerSpec =>
    specifyScorer(type, type.options?.(request, !isBuiltin(judge)) ?? {}, judge);
  const names = new Set([request.scorer ?? [], request.scorers ?? []].flat());
  const named = [
    ...[...names].map((name) => specify(findOfferedScorer(benchmark, name))),
    ...specifyRubrics(request.rubrics ?? [], judge),
  ];
  const owns = named.filter(({ added }) => !added);
  if (owns.length === 0 && own !== undefined) owns.push(specify(findOfferedScorer(benchmark, own)));
  const others = inherited
    .filter((spec) => spec.added && !named.some(({ name, type }) => name === spec.name && type === spec.type))
    .map(({ name, type, options }) => specifyScorer(findScorerType(benchmark.name, type), options, judge, name));
  const specs = [...owns, ...others, ...named.filter(({ added }) => added)];
  if (specs.length === 0)
    throw new InputError(`The ${benchmark.name} benchmark has no scorer of its own. Name a rubric with --rubric.`);
  const twice = specs.find((spec, index) => specs.findIndex(({ name }) => name === spec.name) < index);
  if (twice) throw new InputError(`Two of the run's rubrics or scorers are called "${twice.name}". Rename a rubric.`);
  requireDistinctMetrics(benchmark, specs);
  return specs;
}

/** The scorer or rubric that a calibration measures. For the labels of a run, the default is that run's scorer. */
export function planCalibration(
  benchmark: Benchmark,
  judge: Model,
  { scorer, rubric }: Pick<CalibrationRequest, 'scorer' | 'rubric'>,
  run?: Plan,
): JobInputs['calibration']['scorer'] {
  if (rubric !== undefined && scorer !== undefined)
    throw new InputError('A calibration measures a scorer or a rubric. Leave out --scorer or --rubric.');
  if (rubric !== undefined) return specifyRubrics([rubric], judge)[0]!;
  const own = offeredScorers(benchmark.name).find(({ name }) => run && name === ownScorer(run)?.type);
  const type = findOfferedScorer(benchmark, scorer ?? own?.name ?? benchmark.calibratedScorer!);
  if (!type.calibration?.options) throw new InputError(`The ${type.name} scorer cannot be measured against labels.`);
  return ScorerId.parse(specifyScorer(type, type.calibration.options, judge));
}

function requireDistinctMetrics(benchmark: Benchmark, specs: ScorerSpec[]): void {
  const owners = new Map<string, ScorerSpec>();
  for (const spec of specs) {
    for (const metric of findScorerType(benchmark.name, spec.type).create(spec.options).metrics) {
      const marks = 'sum' in metric ? [metric.count, metric.sum] : [metric.count];
      for (const name of [`a metric "${metric.name}"`, ...marks.map((mark) => `a mark "${mark}"`)]) {
        const owner = owners.get(name) ?? spec;
        if (owner !== spec)
          throw new InputError(`${owner.name} and ${spec.name} both have ${name}, so one run cannot use both.`);
        owners.set(name, spec);
      }
    }
  }
}
