import type { Ask, BuildContext, BuildEstimate, Building, BuildStep, Model } from '@tutorgauge/domain';
import { computeCost } from '@tutorgauge/models';
import { CallEstimator } from '@tutorgauge/planning';
import { typicalAnswer } from '@tutorgauge/sources';

/** Estimates a build by doing it with typical answers. Nothing is called, and nothing is stored. */
export async function estimateBuild(
  named: Partial<Record<BuildStep, Model>>,
  build: (models: BuildContext['models']) => Building,
  signal: AbortSignal,
): Promise<Omit<BuildEstimate, 'hosts'>> {
  const estimator = new CallEstimator<BuildStep>((model, usage) => computeCost(model, usage));
  const models = (Object.entries(named) as [BuildStep, Model][]).map(([role, model]) => {
    const ask: Ask = (_step, prompt, schema) => {
      const answer = typicalAnswer(role, prompt);
      const prefix = Buffer.byteLength((prompt.system ?? '') + prompt.head);
      const [input, output] = [prefix + Buffer.byteLength(prompt.tail), JSON.stringify(answer).length];
      estimator.add({ role, model, input, cached: prompt.once ? 0 : prefix, output });
      return schema.parseAsync(answer);
    };
    return [role, { name: model.name, ask }] as const;
  });
  let items = 0;
  for await (const entry of build(Object.fromEntries(models))) {
    signal.throwIfAborted();
    if ('item' in entry) items++;
  }
  return { ...estimator.total(), items };
}
