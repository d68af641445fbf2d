import { isBuiltin, type Metric, type Model, type Plan, type PlannedCell, type ScorerSpec } from '@tutorgauge/domain';
import { hashValue } from './hash';
import { calledModels, rejudgedRun } from './kinds';

/**
 * What decides a model's answers: not its alias, key, price or deadline. Nor is it how a provider is reached, so that
 * a run which paused for a header or for streaming can be corrected and resumed. At an address of the user's, a header
 * written in the entry may choose what answers.
 */
export function modelIdentity({ name, api_key_env, price, timeout_seconds, ...decisive }: Model): string {
  if (decisive.provider === 'url') return hashValue(decisive);
  const { stream, headers = {}, ...rest } = decisive;
  const written = Object.entries(headers).filter(([, value]) => rest.base_url && typeof value === 'string');
  return hashValue({ ...rest, ...(written.length > 0 && { headers: Object.fromEntries(written) }) });
}

/** What is behind an address can change without its name changing. */
export const isAtAddress = (model: Model): boolean => Boolean(model.url ?? model.base_url);

export const cellIdentity = ({ tutor, mode }: PlannedCell): string => hashValue([modelIdentity(tutor), mode]);

/** What decides a scorer's verdicts, besides the judge and its options. */
export function methodIdentity({ type, version, earlier_versions = [], prompt_hashes }: ScorerSpec): string {
  return hashValue([type, version, earlier_versions, prompt_hashes]);
}

/** One verdict can stand for another only when this is the same. */
export function verdictIdentity(spec: ScorerSpec, judge: Model): string {
  return hashValue([spec.name, methodIdentity(spec), spec.options, modelIdentity(judge)]);
}

/** Two metrics of one name measure the same thing only when this is the same. */
export function metricIdentity(spec: ScorerSpec, metric: Metric): string {
  return hashValue([metric.name, methodIdentity(spec), spec.added && (metric.definition ?? spec.options)]);
}

export const ownScorer = (plan: Plan): ScorerSpec | undefined => plan.scorers.find(({ added }) => !added);

/**
 * Everything that changes what a model sees or which calls are made. Stored runs are found by it, so the hashed shape
 * must stay that of release 0.1.0 for every run that the release could start: what is new is hashed only when present.
 */
export function runIdentity(plan: Plan): string {
  const { benchmark, dataset_hash, sample, repeats } = plan;
  const own = ownScorer(plan);
  const added = plan.scorers.filter((spec) => spec.added).map((spec) => verdictIdentity(spec, plan.judge));
  return hashValue({
    ...{ benchmark, dataset_hash, sample, repeats },
    scorer: own && { name: own.name, version: own.version },
    added: added.length > 0 ? added.sort() : undefined,
    settings: { ...plan.settings, ...own?.options },
    prompt_hashes: { players: plan.prompt_hashes, scorer: own?.prompt_hashes },
    rejudges: rejudgedRun(plan),
    cells: plan.cells.map(cellIdentity).sort(),
    student: plan.student && modelIdentity(plan.student),
    judge: modelIdentity(plan.judge),
  });
}

/**
 * Which earlier run of the same identity may stand in for a new one. A run whose replays are all done would call no
 * tutor, so it says nothing of the tutor that is at an address today.
 */
export function reusePolicy(plan: Plan, fresh = false): 'none' | 'replaying' | 'unfinished' | 'any' {
  if (fresh) return 'none';
  if (calledModels(plan).tutor.some(isAtAddress)) return 'replaying';
  return Object.values(calledModels(plan)).flat().some(isAtAddress) ? 'unfinished' : 'any';
}

/** Joins a result to the calibrations of its judge and scorer. A rubric's holds on any task, until a word of it changes. */
export function calibrationSubject(benchmark: string, judge: Model, spec: ScorerSpec): string {
  if (spec.added) return verdictIdentity(spec, judge);
  const { name, version } = spec;
  return hashValue([benchmark, modelIdentity(judge), isBuiltin(judge) ? null : name, version]);
}
