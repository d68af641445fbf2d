import { InputError, isBuiltin, isHuman, LOGGED } from '@tutorgauge/domain';
import type { Benchmark, Model, Plan, PlannedCell, RunRequest } from '@tutorgauge/domain';
import { builtinNames, type Catalog } from './catalog';
import type { PlannedDataset } from './comparability';
import { asPublished } from './published';

/** The mode of a tutor that was given no prompt of ours. */
export const NO_MODE = { name: 'none', prompt: '' };

/** Its tutor is never called. */
export const LOGGED_CELL: PlannedCell = { tutor: { name: LOGGED, provider: 'builtin', id: LOGGED }, mode: NO_MODE };

export function planCells(catalog: Catalog, benchmark: Benchmark, request: RunRequest): PlannedCell[] {
  const modes = [...new Set(request.modes ?? [undefined])].map((mode) => catalog.mode(benchmark, mode));
  const twice = modes.find(({ name }, index) => modes.findIndex((other) => other.name === name) !== index);
  if (twice) throw new InputError(`Two modes are called "${twice.name}". Give each its own name, as NAME=prompt.md.`);
  return [...new Set(request.tutors)].flatMap((name) => {
    const named = catalog.player(name, benchmark, 'tutor');
    const tutor = request.preset ? asPublished(benchmark, named, 'tutor') : named;
    // The real tutor had no prompt, so more modes would only pay for the same verdicts again.
    return (isHuman(tutor) ? [NO_MODE] : modes).map((mode) => ({ tutor, mode }));
  });
}

/** Private text goes only to a student and a judge that the user or the operator has named. */
export function planStudentAndJudge(
  catalog: Catalog,
  benchmark: Benchmark,
  dataset: PlannedDataset,
  request: Pick<RunRequest, 'student' | 'judge' | 'preset'>,
  tutors: Model[],
): Pick<Plan, 'student' | 'judge'> {
  const hasStudent = builtinNames(benchmark, 'student').length > 0;
  if (request.student && !hasStudent)
    throw new InputError(`The ${benchmark.name} benchmark has no student. Leave out --student.`);
  const allBuiltIn = tutors.every(isBuiltin);
  const chooseName = (role: 'student' | 'judge'): string | undefined =>
    request[role] ??
    catalog.defaults[role] ??
    (allBuiltIn
      ? builtinNames(benchmark, role)[0]
      : dataset.built.public
        ? benchmark.upstream?.models[role]
        : undefined);

  const roles = hasStudent && !tutors.every(isHuman) ? (['student', 'judge'] as const) : (['judge'] as const);
  const unnamed = roles.filter((role) => chooseName(role) === undefined);
  if (unnamed.length > 0) {
    const free = unnamed.map((role) => `--${role} ${builtinNames(benchmark, role)[0]}`).join(' ');
    throw new InputError(
      `The ${unnamed.join(' and the ')} will receive the text of ${dataset.name}, so you must name ${unnamed.length > 1 ? 'them' : 'it'}: ` +
        `${unnamed.map((role) => `--${role} MODEL`).join(' ')}, or the same in tutorgauge.yaml. With ${free}, only the tutor receives it.`,
    );
  }
  function player(role: 'student' | 'judge'): Model {
    try {
      return catalog.player(chooseName(role)!, benchmark, role);
    } catch (error) {
      if (request[role] !== undefined || !(error instanceof InputError)) throw error;
      throw new InputError(`${error.message} ${chooseName(role)} is the default ${role}. Name a model with --${role}.`);
    }
  }
  const isDefault = (request.judge ?? catalog.defaults.judge) === undefined;
  const judge = isDefault || request.preset ? asPublished(benchmark, player('judge'), 'judge') : player('judge');
  return { student: roles.length > 1 ? player('student') : null, judge };
}
