import type { Model } from '@tutorgauge/domain';
import { missingKey } from '@tutorgauge/models';

/** A service's answer to whether it could call these models. */
export function keyProblems({ models }: { models: Model[] }): { problems: string[] } {
  return { problems: models.flatMap((model) => missingKey(model) ?? []) };
}
