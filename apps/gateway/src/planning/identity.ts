import type { Plan } from '@tutorgauge/domain';
import { identityOf, modelIdentity, sha256 } from '@tutorgauge/runtime';

export const hashesOf = (prompts: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(prompts).map(([name, text]) => [name, sha256(text)]));

/** A run that is resumed after an upgrade has changed a prompt has met both versions, and its origin says so. */
export function joinHashes(before: Record<string, string>, now: Record<string, string>): Record<string, string> {
  const joined = (name: string, hash: string): string =>
    [...new Set([...(before[name]?.split('+') ?? []), hash])].join('+');
  return { ...before, ...Object.fromEntries(Object.entries(now).map(([name, hash]) => [name, joined(name, hash)])) };
}

export const cellIdentity = ({ tutor, mode }: Plan['cells'][number]): string =>
  identityOf([modelIdentity(tutor), mode]);

/** Everything that changes what a model sees or which calls are made. Stored runs are found by it, so it must not drift. */
export function runIdentity(plan: Plan): string {
  const { benchmark, dataset_hash, scorer, settings, sample, repeats, prompt_hashes, rejudges } = plan;
  return identityOf({
    ...{ benchmark, dataset_hash, scorer, settings, sample, repeats, prompt_hashes, rejudges },
    cells: plan.cells.map(cellIdentity).sort(),
    student: plan.student && modelIdentity(plan.student),
    judge: modelIdentity(plan.judge),
  });
}
