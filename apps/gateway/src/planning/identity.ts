import type { Plan } from '@tutorgauge/domain';
import { identityOf, modelIdentity, sha256 } from '@tutorgauge/work';

export const hashesOf = (prompts: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(prompts).map(([name, text]) => [name, sha256(text)]));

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
