import { createHash } from 'node:crypto';
import type { Model, Plan } from '@tutorgauge/domain';

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** The same for equal values, in whatever order their keys were written. */
export function identityOf(value: unknown): string {
  const sorted = (_: string, part: unknown): unknown =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return sha256(JSON.stringify(value, sorted));
}

/** What decides a model's answers: not its alias, key, price or patience. */
export function modelIdentity({ name, api_key_env, price, timeout_seconds, ...decisive }: Model): string {
  return identityOf(decisive);
}

/** What is behind an address can change without its name changing. */
export const isAtAddress = (model: Model): boolean => Boolean(model.url ?? model.base_url);

/** The models that a run calls, by role. */
export function modelsOf(plan: Plan): Record<'tutor' | 'student' | 'judge', Model[]> {
  const plays = plan.rejudges === null && plan.imported === null;
  return {
    tutor: plays ? plan.cells.map(({ tutor }) => tutor) : [],
    student: plays && plan.student ? [plan.student] : [],
    judge: plan.imported === 'verdicts' ? [] : [plan.judge],
  };
}

/** Joins a result to the calibrations of its judge and scorer. */
export function calibrationSubject(benchmark: string, judge: Model, { name, version }: Plan['scorer']): string {
  return identityOf([benchmark, modelIdentity(judge), judge.provider === 'builtin' ? null : name, version]);
}
