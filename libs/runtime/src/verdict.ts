import { InputError, type Ask, type Benchmark, type Judging, type Model, type Scorer } from '@tutorgauge/domain';

export const isJudgeBuiltIn = (judge: Model): boolean => judge.provider === 'builtin';

export function scorerOf({ name: benchmark, scoring }: Benchmark, name: string): Scorer {
  const scorer = Object.hasOwn(scoring.scorers, name) && scoring.scorers[name];
  if (scorer) return scorer;
  throw new InputError(
    `The ${benchmark} benchmark has no scorer "${name}". Choose from ${Object.keys(scoring.scorers).join(', ')}.`,
  );
}

/** The built-in judge stands in for any scorer. */
export function verdictOf(
  benchmark: Benchmark,
  judge: Model,
  scorer: string,
  judging: Judging,
  ask: Ask,
): Promise<unknown> {
  return isJudgeBuiltIn(judge)
    ? Promise.resolve(benchmark.scoring.rules.score(judging))
    : scorerOf(benchmark, scorer).score(judging, ask);
}
