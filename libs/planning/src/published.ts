import type { Benchmark, Model } from '@tutorgauge/domain';
import { modelIdentity } from './identity';

type Role = 'tutor' | 'judge';

/** The model with the parameters that the published results gave it in this part. Its entry's own come first. */
export function asPublished({ upstream }: Benchmark, model: Model, role: Role): Model {
  const params = upstream?.params?.[role][`${model.provider}/${model.id}`];
  return params ? { ...model, params: { ...params, ...model.params } } : model;
}

/** Whether the model has published parameters, and is set to them. */
export function isAsPublished(benchmark: Benchmark, model: Model, role: Role): boolean {
  const published = asPublished(benchmark, model, role);
  return published !== model && modelIdentity(published) === modelIdentity(model);
}
