import { isBuiltinName, type Model, type Plan, type RunRequest } from '@tutorgauge/domain';
import { planRun, type Catalog, type PlannedDataset, type PlannedRun } from '@tutorgauge/planning';

function aModel(name: string): Model {
  const id = name.replace(/^.*\/|-alias$/g, '');
  return { name, id, provider: isBuiltinName(name) ? 'builtin' : 'openai' };
}

/** `NAME-alias` is another name of the model `NAME`. */
export const catalog: Catalog = {
  productVersion: '1.0.0',
  defaults: {},
  player: aModel,
  mode: (_, asked = 'plain') => (typeof asked === 'string' ? { name: asked, prompt: `Be ${asked}.` } : asked),
  current: (model) => model,
  hosts: (models) => [...new Set(models.flatMap(({ provider, id }) => (provider === 'builtin' ? [] : id)))],
};

export function aDataset(benchmark = 'moments', isPublic = false): PlannedDataset {
  return {
    name: 'set',
    version: 1,
    benchmark,
    items: 10,
    built: { content_hash: 'abc', public: isPublic, caveats: [] },
  };
}

export function aPlan(request: Partial<RunRequest> = {}, benchmark = 'moments'): Plan {
  const student = benchmark === 'moments' ? 'child' : undefined;
  return planRun(catalog, aDataset(benchmark), {
    dataset: 'set',
    tutors: ['one'],
    student,
    judge: 'judge',
    ...request,
  });
}

export function aRun(plan = aPlan(), id = 'first'): PlannedRun {
  return { id, plan, dataset: aDataset(plan.benchmark), finished_at: new Date(0) };
}
