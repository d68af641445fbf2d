import { benchmarkNamed } from '@tutorgauge/benchmarks';
import {
  formatSetting,
  InputError,
  type ErasedTrial,
  isHuman,
  type Built,
  type Metric,
  type Plan,
  type Variant,
  type Summary,
} from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { hashValue } from './hash';
import { methodIdentity, metricIdentity, modelIdentity, ownScorer } from './identity';
import { firstKind, worksAt } from './kinds';
import { currentMethod } from './origin';
import { asPublished, isAsPublished } from './published';

/** What planning reads of a stored dataset. */
export interface PlannedDataset {
  name: string;
  version: number;
  benchmark: string;
  items: number;
  built: Pick<Built, 'content_hash' | 'public' | 'caveats'> & Partial<Pick<Built, 'provenance'>>;
}

/** What planning reads of a stored run. */
export interface PlannedRun {
  id: string;
  plan: Plan;
  dataset: PlannedDataset;
  summary?: Summary | null;
  erased_trials?: ErasedTrial[];
  finished_at: Date | null;
}

export interface RunCell<Run extends PlannedRun = PlannedRun> {
  run: Run;
  index: number;
}

/** Things that two results must share: the identity of each, and how to say it, if a reader can be told. */
export type Conditions = Record<string, { id: string; text?: string }>;

/** The conditions that do not bear on the human reference, which met no prompt and no simulated student. */
export const PLAYED_CONDITIONS = ['student', 'task prompt'];

export const isReference = ({ run, index }: RunCell): boolean => isHuman(run.plan.cells[index]!.tutor);

export function findVariant({ benchmark, settings }: Plan): Variant | undefined {
  return benchmarkNamed(benchmark).task.protocol?.variant?.(settings);
}

/** What must be the same before two cells can be compared at all. */
function comparisonConditions(cell: RunCell): Conditions {
  const { dataset, plan } = cell.run;
  const { student, judge } = plan;
  const own = ownScorer(plan);
  const versions = own && [...(own.earlier_versions ?? []), own.version].map((version) => `v${version}`).join('+');
  return {
    dataset: { id: plan.dataset_hash, text: `${dataset.name}@${dataset.version}` },
    protocol: { id: findVariant(plan)?.flag ?? '' },
    ...(!isReference(cell) && {
      ...(student && { student: { id: modelIdentity(student), text: student.name } }),
      'task prompt': { id: hashValue(plan.prompt_hashes) },
    }),
    ...(own && { scorer: { id: methodIdentity(own), text: `${own.name} ${versions}` } }),
    judge: { id: modelIdentity(judge), text: judge.name },
  };
}

function findProtocolDifference(a: PlannedRun, b: PlannedRun): string | null {
  const [first, second] = [a, b].map(({ plan }) => findVariant(plan)?.flag ?? 'the published protocol');
  if (first === second || a.plan.benchmark !== b.plan.benchmark) return null;
  return `one was played with ${first}, and the other with ${second}`;
}

/** Whether this build would make the verdicts of the run's own scorer as they were made. */
function isCurrent(plan: Plan): boolean {
  const own = Scoring.load(plan).scorers.find(({ spec }) => !spec.added);
  if (!own) return true;
  const now = { ...own.spec, earlier_versions: [], ...currentMethod(own.scorer, plan.judge) };
  return methodIdentity(now) === methodIdentity(own.spec);
}

/** The commands after which both runs have one judge and scorer: those of `b`, unless an upgrade left it behind `a`. */
function rejudgeCommands(a: PlannedRun, b: PlannedRun): string[] {
  const benchmark = benchmarkNamed(b.plan.benchmark);
  const judgeId = ({ plan }: PlannedRun): string => modelIdentity(plan.judge);
  const lacksParams =
    judgeId(a) !== judgeId(b) && judgeId(a) === modelIdentity(asPublished(benchmark, b.plan.judge, 'judge'));
  const isBehind = !worksAt(b.plan, 'judge') || lacksParams || (!isCurrent(b.plan) && isCurrent(a.plan));
  const [model, other] = isBehind && worksAt(a.plan, 'judge') ? [a, b] : [b, a];
  if (!worksAt(model.plan, 'judge')) return [];
  const own = ownScorer(model.plan);
  const flags = [
    `--judge ${model.plan.judge.name}`,
    isAsPublished(benchmark, model.plan.judge, 'judge') && '--preset paper',
    own && `--scorer ${own.name}`,
  ].filter(Boolean);
  const runs = isCurrent(model.plan) ? [other] : [other, model];
  return runs.map(({ id }) => `\`tutorgauge runs rejudge ${id} ${flags.join(' ')}\``);
}

/** Why two cells cannot be compared. Empty if they can. */
export function findDifferences(a: RunCell, b: RunCell): string[] {
  const protocol = findProtocolDifference(a.run, b.run);
  if (protocol) return [protocol];
  const [first, second] = [comparisonConditions(a), comparisonConditions(b)];
  const differing = Object.entries(first).filter(([name, { id }]) => second[name] && second[name].id !== id);
  const differences = differing.map(([name, { text }]) => {
    const other = second[name]!;
    const both = `${text} and ${other.text === text ? 'the same with other content, parameters or prompts' : other.text}`;
    return text === undefined ? `the ${name} differs` : `the ${name} differs (${both})`;
  });
  if (differences.length === 0 && sharedMetrics([a.run.plan, b.run.plan]).length === 0)
    differences.push('they share no metric');
  return differences;
}

export function requireComparable(a: RunCell, b: RunCell): void {
  const differences = findDifferences(a, b);
  if (differences.length === 0) return;
  // No rejudging can mend a difference of protocol, dataset, student or task prompt.
  const isJudging = differences.every((difference) => /^the (judge|scorer) differs/.test(difference));
  const commands = isJudging ? rejudgeCommands(a.run, b.run) : [];
  const remedy =
    commands.length > 0
      ? `Judge the stored replays alike with ${commands.join(' and ')}, and compare with the run that this makes.`
      : findProtocolDifference(a.run, b.run)
        ? 'Run both the same way.'
        : 'Run both the same way; `tutorgauge runs rejudge` gives stored replays another judge or scorer.';
  throw new InputError(`Runs ${a.run.id} and ${b.run.id} cannot be compared: ${differences.join('; ')}. ${remedy}`);
}

function identifyMetrics(plan: Plan): Map<string, { metric: Metric; id: string }> {
  return new Map(
    Scoring.load(plan).scorers.flatMap(({ spec, scorer }) =>
      scorer.metrics.map((metric) => [metric.name, { metric, id: metricIdentity(spec, metric) }] as const),
    ),
  );
}

/** The metrics that at least one of the runs has, and that mean the same in all that have them. */
export function agreeingMetrics(plans: Plan[]): Metric[] {
  const all = plans.flatMap((plan) => [...identifyMetrics(plan).values()]);
  const firsts = all.filter((one) => one === all.find(({ metric }) => metric.name === one.metric.name));
  return firsts
    .filter(({ metric: { name }, id }) => all.every((other) => other.metric.name !== name || other.id === id))
    .map(({ metric }) => metric);
}

/** The metrics that all of the runs have, with the same meaning. */
export function sharedMetrics(plans: Plan[]): Metric[] {
  return agreeingMetrics(plans).filter(({ name }) =>
    plans.every((plan) => Scoring.load(plan).metrics.some((metric) => metric.name === name)),
  );
}

/** All that the cells of one board share. `planned` counts the cell's trials; `rankedBy` is a metric that was asked for. */
export function boardConditions(cell: RunCell, planned: number, rankedBy?: string): Conditions {
  const { id, plan, dataset } = cell.run;
  // Nothing says how another tool drew its sample, so part of a dataset is ranked only within its own import.
  const imported = firstKind(plan) === 'import';
  const items = imported ? Math.round(planned / plan.repeats) : (plan.sample ?? dataset.items);
  const sample = items === dataset.items ? 'all' : `${items}${imported ? `, as in run ${id}` : ''}`;
  const settings = Object.entries({ sample, ...plan.settings }).map(
    ([name, value]) => [name, { id: hashValue(value), text: formatSetting(value) }] as const,
  );
  const metric = rankedBy === undefined ? undefined : identifyMetrics(plan).get(rankedBy);
  return {
    ...comparisonConditions(cell),
    ...Object.fromEntries(settings),
    ...(metric && { metric: { id: metric.id } }),
  };
}

export function conditionsIdentity(conditions: Conditions, without: string[] = []): string {
  const kept = Object.entries(conditions).filter(([name]) => !without.includes(name));
  return hashValue(Object.fromEntries(kept.map(([name, { id }]) => [name, id])));
}
