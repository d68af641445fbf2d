import { isBuiltin, isHuman, ITEMS_ERASED, type Caveat, type Model } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { answeringCaveats, judgeCaveats } from './answering-models';
import { findVariant, sharedMetrics, type PlannedRun } from './comparability';
import { hashValue } from './hash';
import { firstKind } from './kinds';
import { oldMissCaveats } from './old-misses';

/** Without its host, so that `openrouter/openai/gpt-5` is `gpt-5`. */
const bareName = ({ id }: Model): string =>
  id
    .slice(id.lastIndexOf('/') + 1)
    .replace(/^imported:/, '')
    .toLowerCase();

/** Such as `3 on Safe`. What the rules cannot judge at all has a caveat of its own. */
function countUndecided({ plan, summary }: PlannedRun): string[] {
  const total = (mark = ''): number => summary?.cells.reduce((sum, { totals }) => sum + (totals[mark] ?? 0), 0) ?? 0;
  return Scoring.load(plan)
    .metrics.filter(({ undecided, count }) => total(undecided) > 0 && (total(count) > 0 || !isBuiltin(plan.judge)))
    .map(({ title, undecided }) => `${total(undecided).toLocaleString('en')} on ${title}`);
}

export const countErasedItems = ({ erased_trials = [] }: PlannedRun): number =>
  new Set(erased_trials.map(({ item }) => item)).size;

/** What a reader must know before trusting a run's numbers. */
export function runCaveats(run: PlannedRun): Caveat[] {
  const { dataset, plan } = run;
  const { student, judge } = plan;
  const upgraded = plan.scorers.filter(({ earlier_versions }) => earlier_versions).map(({ name }) => name);
  const tutors = plan.cells.map(({ tutor }) => tutor);
  const builtIn = firstKind(plan) === 'observe' ? [] : tutors.filter(isBuiltin);
  const undecided = countUndecided(run);
  const erased = countErasedItems(run);
  const ofDataset = dataset.built.caveats.filter(({ code }) => code !== ITEMS_ERASED || erased === 0);
  const texts = {
    [ITEMS_ERASED]:
      erased > 0 &&
      `${erased.toLocaleString('en')} of the run's items ${erased === 1 ? 'was' : 'were'} erased on request. Its scores are worked out from the rest; its cost is all that was spent.`,
    other_protocol: findVariant(plan)?.caveat,
    behaviour_without_rubric:
      plan.settings.behaviour !== undefined &&
      Scoring.load(plan).criteria.length === 0 &&
      'Only a rubric shows whether the tutor gave way, and at which turn. Add --rubric essentials; `tutorgauge runs rejudge ID --rubric essentials` adds it to these replays.',
    builtin_judge:
      isBuiltin(judge) &&
      `The judge is ${judge.name}, which reads wording by rule. It suits a first look; decide with a model judge that you have calibrated.`,
    builtin_student:
      student?.provider === 'builtin' &&
      `The student is ${student.name}: it ${plan.settings.behaviour ? 'plays a script' : 'says what the real student said next'}, whatever the tutor says.`,
    builtin_tutor:
      !builtIn.every(isHuman) &&
      'The built-in tutors are controls with a fixed policy. They show what a score is worth.',
    human_reference:
      builtIn.some(isHuman) &&
      '"human" is what the real tutor did next. It is a reference and not a ceiling: that tutor taught live, with no prompt and no thought of this scorer.',
    judge_is_tutor:
      !isBuiltin(judge) &&
      tutors.some((tutor) => bareName(tutor) === bareName(judge)) &&
      `The judge, ${judge.name}, is the same model as a tutor, and may favour its own replies. Check with another judge.`,
    own_prompts:
      !isBuiltin(judge) &&
      plan.kind !== 'import' &&
      firstKind(plan) !== 'observe' &&
      "The prompts are Tutorgauge's own, so these scores are not the benchmark's published ones.",
    imported:
      firstKind(plan) === 'import' &&
      `Another tool made the ${plan.kind === 'import' ? 'replays and verdicts' : 'replays'}, with its own prompts.`,
    undecided:
      undecided.length > 0 &&
      `The judge could not decide some trials, which count neither as a pass nor in the score: ${undecided.join(', ')}.`,
    scorer_upgraded:
      upgraded.length > 0 &&
      `The run went on after an upgrade changed the scorer (${upgraded.join(', ')}), so each verdict names its version. \`tutorgauge runs rejudge\` scores every trial with today's.`,
  };
  const coverage = Scoring.load(plan).scorers.flatMap(({ scorer: { rules } }) =>
    isBuiltin(judge) && rules.caveat ? { code: 'rules_cover_little', text: rules.caveat } : [],
  );
  const own = Object.entries(texts).flatMap(([code, text]) => (text ? { code, text } : []));
  return [...answeringCaveats(run), ...ofDataset, ...oldMissCaveats(run), ...own, ...coverage];
}

/** What a reader of a decision about these runs must know, each thing once. */
export function decisionCaveats(runs: PlannedRun[]): Caveat[] {
  const plans = runs.map(({ plan }) => plan);
  const caveats = [...judgeCaveats(runs), ...runs.flatMap(runCaveats)];
  if (new Set(plans.map(({ settings }) => hashValue(settings))).size > 1) {
    caveats.push({
      code: 'settings_differ',
      text: 'The runs differ in turns or history options, which can itself move a score.',
    });
  }
  const shared = new Set(sharedMetrics(plans).map(({ name }) => name));
  const metrics = plans.flatMap((plan) => Scoring.load(plan).metrics);
  const unshared = [...new Set(metrics.filter(({ name }) => !shared.has(name)).map(({ title }) => title))];
  if (unshared.length > 0) {
    caveats.push({
      code: 'metrics_differ',
      text: `Not every run measures ${unshared.join(', ')}, or not in the same way, so they are compared only where they agree.`,
    });
  }
  for (const { id, finished_at } of runs) {
    if (!finished_at)
      caveats.push({ code: 'unfinished', text: `Run ${id} has not finished, so only its scored trials count.` });
  }
  return [...new Map(caveats.map((caveat) => [caveat.text, caveat])).values()];
}
