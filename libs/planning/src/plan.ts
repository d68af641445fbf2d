import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError, isBuiltin, MAX_TRIALS_IN_RUN, ScorerOptions, Settings } from '@tutorgauge/domain';
import type { Benchmark, ImportedCell, Model, Plan, PlannedCell, Players } from '@tutorgauge/domain';
import type { RejudgeRequest, RunRequest, ScoreRequest } from '@tutorgauge/domain';
import { z } from 'zod';
import type { Catalog } from './catalog';
import type { PlannedDataset, PlannedRun } from './comparability';
import { hashValue } from './hash';
import { cellIdentity, modelIdentity, ownScorer, verdictIdentity } from './identity';
import { calledModels, firstKind, worksAt } from './kinds';
import { planDatasetScorers } from './old-misses';
import { currentTaskPrompts, withCurrentMethods } from './origin';
import { LOGGED_CELL, planCells, planStudentAndJudge } from './players';
import { asPublished, isAsPublished } from './published';
import { planScorers } from './scorer-specs';

const MAX_CELLS = 64;

const withHosts = (catalog: Catalog, plan: Plan): Plan => ({
  ...plan,
  hosts: catalog.hosts(Object.values(calledModels(plan)).flat()),
});

export function planSettings({ name, task }: Benchmark, request: Settings, players: Players): Settings {
  const asked = z.object(Settings.shape).parse(request);
  const foreign = Object.entries(asked).filter(
    ([key, value]) => value !== undefined && !(key in task.settings.schema.shape),
  );
  if (foreign.length === 0) return task.settings.resolve(asked, players);
  const flags = foreign.map(([key]) => `--${key.replaceAll('_', '-')}`).join(', ');
  throw new InputError(`A ${name} dataset does not take ${flags}. Leave out what is meant for another benchmark.`);
}

export function planRun(catalog: Catalog, dataset: PlannedDataset, request: RunRequest): Plan {
  const benchmark = benchmarkNamed(dataset.benchmark);
  if (!benchmark.task.protocol) {
    throw new InputError(
      `${dataset.name} holds whole conversations, which no tutor replays. Judge them with \`tutorgauge score\`; ` +
        '`datasets create --from-run` then makes moments of their misses.',
    );
  }
  if (dataset.items === 0) {
    throw new InputError(
      `${dataset.name} has no items yet. Have teachers label it in the console, and freeze their votes.`,
    );
  }
  return planTrials(catalog, dataset, planCells(catalog, benchmark, request), request);
}

/** Judges what was really said, in one cell. */
export function planScore(catalog: Catalog, dataset: PlannedDataset, request: ScoreRequest): Plan {
  if (benchmarkNamed(dataset.benchmark).task.protocol) {
    throw new InputError(
      `${dataset.name} is a ${dataset.benchmark} dataset, on which tutors are tried with \`tutorgauge run\`. ` +
        'To score a log as it is, make a dataset with `datasets create --conversations`.',
    );
  }
  return planTrials(catalog, dataset, [LOGGED_CELL], request);
}

function planTrials(
  catalog: Catalog,
  dataset: PlannedDataset,
  cells: PlannedCell[],
  request: Omit<RunRequest, 'tutors'>,
): Plan {
  const benchmark = benchmarkNamed(dataset.benchmark);
  const tutors = cells.map(({ tutor }) => tutor);
  const { student, judge } = planStudentAndJudge(catalog, benchmark, dataset, request, tutors);
  const settings = planSettings(benchmark, request, { tutors, student });
  const scorers = planDatasetScorers(benchmark, dataset, judge, { ...request, ...settings });
  const sample = request.sample !== undefined && request.sample < dataset.items ? request.sample : null;
  const repeats = request.trials ?? 1;
  const trials = (sample ?? dataset.items) * cells.length * repeats;
  if (trials > MAX_TRIALS_IN_RUN || cells.length > MAX_CELLS) {
    const limits = `${MAX_CELLS} cells and ${MAX_TRIALS_IN_RUN.toLocaleString('en')} trials`;
    throw new InputError(
      `A run has at most ${limits}; this has ${cells.length} and ${trials.toLocaleString('en')}. Split it, or use --sample.`,
    );
  }
  return withHosts(catalog, {
    kind: benchmark.task.protocol ? 'play' : 'observe',
    benchmark: benchmark.name,
    dataset_hash: dataset.built.content_hash,
    ...{ cells, student, judge, scorers, settings, sample, repeats },
    prompt_hashes: currentTaskPrompts({ benchmark: benchmark.name, settings }),
    hosts: [],
    product_version: catalog.productVersion,
  });
}

/**
 * The same trials, before another judge or scorer. When the request adds a scorer, the verdicts that would be made in
 * the same way again are kept. Otherwise all are made anew, which shows how far a judge agrees with itself.
 */
export function planRejudge(catalog: Catalog, { id, plan }: PlannedRun, request: RejudgeRequest): Plan {
  const benchmark = benchmarkNamed(plan.benchmark);
  const wasJudgedHere = worksAt(plan, 'judge');
  const name = request.judge ?? (wasJudgedHere ? plan.judge.name : catalog.defaults.judge);
  if (name === undefined) throw new InputError('An imported run has no judge to call. Name one with --judge.');
  const named = catalog.player(name, benchmark, 'judge');
  const published = request.preset ?? (request.judge === undefined && isAsPublished(benchmark, plan.judge, 'judge'));
  const judge = published ? asPublished(benchmark, named, 'judge') : named;
  const own = wasJudgedHere ? ownScorer(plan) : undefined;
  // The built-in judge turns options off by itself, so its options say nothing of what the user wanted.
  const earlierOptions = isBuiltin(plan.judge) ? {} : own?.options;
  const given = Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined));
  const scorers = planScorers(
    benchmark,
    judge,
    { ...plan.settings, ...earlierOptions, ...given },
    { own: own?.name, inherited: plan.scorers },
  );
  const earlier = new Set(plan.scorers.map((spec) => verdictIdentity(spec, plan.judge)));
  const unchanged = scorers.filter((spec) => earlier.has(verdictIdentity(spec, judge)));
  const adds = scorers.some((spec) => spec.added && !unchanged.includes(spec));
  return withHosts(catalog, {
    ...plan,
    kind: 'rejudge',
    run_id: id,
    first: firstKind(plan),
    kept: adds && !request.fresh ? unchanged.map((spec) => spec.name) : [],
    ...{ judge, scorers },
    product_version: catalog.productVersion,
  });
}

/** It has no address, so it can never be called. Its id keeps it apart from the same model under our prompts. */
const importedModel = (name: string): Model => ({ name, provider: 'url', id: `imported:${name}` });

export function planImport(dataset: PlannedDataset, cells: ImportedCell[], product_version: string): Plan {
  const { name, task } = benchmarkNamed(dataset.benchmark);
  const [first] = cells;
  const setting = ({ student, judge, settings }: ImportedCell): string =>
    hashValue([student, judge, task.settings.resolve(settings)]);
  if (!first || cells.some((cell) => setting(cell) !== setting(first))) {
    throw new InputError(
      'These results differ in student, judge or turns, so they are not one run. Import them one by one.',
    );
  }
  const trials = cells.flatMap((cell) => cell.trials);
  const items = new Set(trials.map(({ key }) => key)).size;
  const judge = importedModel(first.judge);
  const options = z.object(ScorerOptions.shape).parse(first.settings);
  return {
    kind: 'import',
    benchmark: name,
    dataset_hash: dataset.built.content_hash,
    cells: cells.map(({ tutor, mode }) => ({ tutor: importedModel(tutor), mode: { name: mode, prompt: '' } })),
    student: first.student === null ? null : importedModel(first.student),
    judge,
    scorers: [{ name: 'upstream', type: 'upstream', version: 1, options, added: false, prompt_hashes: {} }],
    settings: task.settings.resolve(first.settings),
    sample: items < dataset.items ? items : null,
    repeats: trials.reduce((most, { repeat }) => Math.max(most, repeat), 1),
    prompt_hashes: {},
    hosts: [],
    product_version,
  };
}

/** A stored plan with today's prices, key names and deadlines. A model whose name now means another stays as it was. */
export function planResume(catalog: Catalog, plan: Plan): Plan {
  const called = Object.values(calledModels(plan)).flat();
  const refresh = (model: Model): Model => {
    const now = called.includes(model) ? catalog.current(model) : model;
    const benchmark = benchmarkNamed(plan.benchmark);
    const forms = [now, asPublished(benchmark, now, 'tutor'), asPublished(benchmark, now, 'judge')];
    return forms.find((form) => modelIdentity(form) === modelIdentity(model)) ?? model;
  };
  return withHosts(catalog, {
    ...withCurrentMethods(plan),
    cells: plan.cells.map(({ tutor, mode }) => ({ tutor: refresh(tutor), mode })),
    student: plan.student && refresh(plan.student),
    judge: refresh(plan.judge),
  });
}

/** A stored plan, continued by a request of the same identity: with that request's models, in the stored order. */
export function planContinuation(stored: Plan, asked: Plan): Plan {
  const unplaced = [...asked.cells];
  const cells = stored.cells.map((cell) => {
    const same = unplaced.filter((other) => cellIdentity(other) === cellIdentity(cell));
    // Two aliases of one model have one identity, and each keeps its own cell.
    const match = same.find(({ tutor }) => tutor.name === cell.tutor.name) ?? same[0]!;
    return unplaced.splice(unplaced.indexOf(match), 1)[0]!;
  });
  return { ...stored, cells, student: asked.student, judge: asked.judge, hosts: asked.hosts };
}
