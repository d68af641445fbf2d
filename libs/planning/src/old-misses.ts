import {
  InputError,
  MissesProvenance,
  type Benchmark,
  type Caveat,
  type Model,
  type ScorerSpec,
} from '@tutorgauge/domain';
import { resolveRubric, rubricScorer, Scoring, writeRubric, type Rubric } from '@tutorgauge/scorers';
import type { PlannedDataset, PlannedRun } from './comparability';
import { hashValue } from './hash';
import { firstKind } from './kinds';
import { planScorers, type ScorerRequest } from './scorer-specs';

const readProvenance = ({ built }: PlannedDataset): MissesProvenance | undefined =>
  MissesProvenance.safeParse(built.provenance).data;

const listRubrics = (specs: ScorerSpec[]): Rubric[] =>
  specs.flatMap(({ type, options }) => (type === rubricScorer.name ? (options as Rubric) : []));

const findCriterion = (rubrics: Rubric[], metric: string): object | undefined =>
  rubrics.flatMap(({ criteria }) => criteria).find(({ name }) => name === metric);

/** Where moments that are cut from this run's misses come from. Throws an InputError if none can be. */
export function describeMisses({ id, plan, finished_at }: PlannedRun, metric: string): MissesProvenance {
  if (firstKind(plan) !== 'observe')
    throw new InputError(
      `Run ${id} replayed its tutors, so its items are tests already. Name a run of \`tutorgauge score\`.`,
    );
  if (!finished_at) throw new InputError(`Run ${id} has not finished. Let it finish before its misses are cut.`);
  Scoring.load(plan).missableMetric(metric);
  const rubric = listRubrics(plan.scorers).find((one) => findCriterion([one], metric));
  if (!rubric) throw new InputError(`A miss of ${metric} names no turn to cut at. Choose a criterion of a rubric.`);
  return { run_id: id, metric, judge: plan.judge.name, rubric: writeRubric(rubric) };
}

/** A run's scorers. Moments that were cut from misses bring the rubric that found them, unless the request has it. */
export function planDatasetScorers(
  benchmark: Benchmark,
  dataset: PlannedDataset,
  judge: Model,
  request: ScorerRequest,
): ScorerSpec[] {
  const old = readProvenance(dataset);
  if (!old) return planScorers(benchmark, judge, request);
  const choice = { own: benchmark.scorerWithoutGold };
  const asked = planScorers(benchmark, judge, request, choice);
  if (findCriterion(listRubrics(asked), old.metric)) return asked;
  return planScorers(benchmark, judge, { ...request, rubrics: [...(request.rubrics ?? []), old.rubric] }, choice);
}

/** A miss that is not repeated may be the judging's doing, and not the tutor's. */
export function oldMissCaveats({ dataset, plan }: PlannedRun): Caveat[] {
  const old = readProvenance(dataset);
  const now = old && findCriterion(listRubrics(plan.scorers), old.metric);
  if (!now) return [];
  const before = findCriterion([resolveRubric(old.rubric, "The dataset's rubric")], old.metric);
  const differences = [
    ...(plan.judge.name === old.judge ? [] : [`by ${old.judge}, and not by ${plan.judge.name}`]),
    ...(before && hashValue(before) === hashValue(now) ? [] : ['under another wording of their criterion']),
  ];
  if (differences.length === 0) return [];
  const text = `The old misses were found ${differences.join(', ')}, so a change may be the judging's. The tutor "human" shows how many of them this run finds.`;
  return [{ code: 'misses_judged_otherwise', text }];
}
