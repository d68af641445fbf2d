import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { ModelOrigin, type Model, type Plan, type Run, type Scorer, type ScorerSpec } from '@tutorgauge/domain';
import { modelMethod, Scoring } from '@tutorgauge/scorers';
import { hashPrompts, sha256 } from './hash';
import { rejudgedRun, worksAt } from './kinds';

/** The version and prompts with which this build would make the scorer's verdicts. */
export function currentMethod(scorer: Scorer, judge: Model): Pick<ScorerSpec, 'version' | 'prompt_hashes'> {
  const model = modelMethod(scorer, judge);
  return { version: (model ?? scorer.rules).version, prompt_hashes: hashPrompts(model?.prompts ?? {}) };
}

export function currentTaskPrompts({
  benchmark,
  settings,
}: Pick<Plan, 'benchmark' | 'settings'>): Record<string, string> {
  return hashPrompts(benchmarkNamed(benchmark).task.protocol?.prompts(settings) ?? {});
}

function joinHashes(before: Record<string, string>, now: Record<string, string>): Record<string, string> {
  const joined = (name: string, hash: string): string =>
    [...new Set([...(before[name]?.split('+') ?? []), hash])].join('+');
  return { ...before, ...Object.fromEntries(Object.entries(now).map(([name, hash]) => [name, joined(name, hash)])) };
}

/**
 * A run that goes on after an upgrade has met two versions of a prompt or scorer, and its plan must name both. Doing
 * this again, or from an older and a newer process in turn, changes nothing more.
 */
export function withCurrentMethods(plan: Plan): Plan {
  if (!worksAt(plan, 'judge')) return plan;
  const scorers = Scoring.load(plan).scorers.map(({ spec, scorer }): ScorerSpec => {
    const now = currentMethod(scorer, plan.judge);
    const versions = [...new Set([...(spec.earlier_versions ?? []), spec.version, now.version])].sort((a, b) => a - b);
    return {
      ...spec,
      version: versions.pop()!,
      ...(versions.length > 0 && { earlier_versions: versions }),
      prompt_hashes: joinHashes(spec.prompt_hashes, now.prompt_hashes),
    };
  });
  const played = worksAt(plan, 'tutor') ? currentTaskPrompts(plan) : {};
  return { ...plan, scorers, prompt_hashes: joinHashes(plan.prompt_hashes, played) };
}

/** What a run's numbers came from. */
export function describeOrigin(plan: Plan, identity: string): Run['origin'] {
  const models = [...plan.cells.map(({ tutor }) => tutor), plan.student ?? [], plan.judge].flat();
  const modes = plan.cells.flatMap(({ mode }) => (mode.prompt ? [[`mode/${mode.name}`, sha256(mode.prompt)]] : []));
  const scorers = plan.scorers.flatMap(({ name, added, prompt_hashes }) =>
    Object.entries(prompt_hashes).map(([prompt, hash]) => [added ? `${name}/${prompt}` : prompt, hash]),
  );
  return {
    identity,
    product_version: plan.product_version,
    models: [
      ...new Map(
        models.map((model) => [JSON.stringify([model.name, model.params]), ModelOrigin.strip().parse(model)]),
      ).values(),
    ],
    prompt_hashes: Object.fromEntries([...modes, ...Object.entries(plan.prompt_hashes), ...scorers]) as Record<
      string,
      string
    >,
    rejudges: rejudgedRun(plan),
  };
}
