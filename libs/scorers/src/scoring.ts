import { canMiss, InputError, isBuiltin, isMiss, trialValue } from '@tutorgauge/domain';
import type { Ask, Judging, Marks, MeanMetric, Metric, MetricInfo, Miss, Model, Plan, Scene } from '@tutorgauge/domain';
import type { Scorer, ScorerSpec, Section, StoredVerdict, TypicalCall } from '@tutorgauge/domain';
import { gaveWayMarks, tabulateGaveWay } from './gave-way';
import { findScorerType } from './list';
import { repeatMarks, tabulateRepeats } from './repeated-misses';

export interface RunScorer {
  spec: ScorerSpec;
  scorer: Scorer;
}

const loaded = new WeakMap<Plan, Scoring>();

/** A run's scorers as one: what they measure, and what they make of a trial. */
export class Scoring {
  readonly metrics: Metric[];
  /** The metrics whose misses come with their turn. */
  readonly criteria: Metric[];

  constructor(
    readonly scorers: RunScorer[],
    private readonly judge: Model,
  ) {
    this.metrics = scorers.flatMap(({ scorer }) => scorer.metrics);
    this.criteria = scorers.flatMap(({ scorer }) => ('misses' in scorer ? scorer.metrics : []));
  }

  static load(plan: Plan): Scoring {
    if (!loaded.has(plan)) {
      const create = (spec: ScorerSpec): Scorer => findScorerType(plan.benchmark, spec.type).create(spec.options);
      const scorers = plan.scorers.map((spec) => ({ spec, scorer: create(spec) }));
      loaded.set(plan, new Scoring(scorers, plan.judge));
    }
    return loaded.get(plan)!;
  }

  /** Every scorer's verdict. Those in `kept` stand, and the other scorers work side by side. */
  async score(judging: Judging, ask: Ask, kept: StoredVerdict[] = []): Promise<StoredVerdict[]> {
    const results = await Promise.allSettled(
      this.scorers.map(
        async (one) => kept.find(({ scorer }) => scorer === one.spec.name) ?? this.scoreWith(one, judging, ask),
      ),
    );
    const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason as Error] : []));
    // A trial must not fail while another of its calls is to be continued, as in a batch.
    if (errors[0]) throw errors.find(({ name }) => name !== 'CallFailure') ?? errors[0];
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  }

  marks(judging: Judging, verdicts: StoredVerdict[]): Marks {
    const marks = merge(this.match(verdicts).map(({ scorer, stored }) => scorer.marks(judging, stored.verdict)));
    Object.assign(marks, repeatMarks(judging.conversation, this.criteria, marks));
    if (!judging.settings.behaviour) return marks;
    const decided = this.criteria.filter(({ count }) => marks[count]);
    return { ...marks, ...gaveWayMarks(judging.conversation, decided, this.misses(verdicts, marks)) };
  }

  worstMarks(scene: Scene): Marks {
    return merge(this.scorers.map(({ scorer }) => scorer.worstMarks(scene, !isBuiltin(this.judge))));
  }

  decisions(verdicts: StoredVerdict[]): Record<string, boolean | string> {
    return merge(this.match(verdicts).map(({ scorer, stored }) => scorer.decisions(stored.verdict)));
  }

  /** A trial's misses, in the order of the metrics. A scorer that keeps no evidence has its own read from the marks. */
  misses(verdicts: StoredVerdict[], marks: Marks | null): Miss[] {
    if (!marks) return [];
    return this.match(verdicts).flatMap(
      ({ scorer, stored }) => scorer.misses?.(stored.verdict) ?? missesInMarks(scorer.metrics, marks),
    );
  }

  /** The metric of this name, or an InputError when the run has none that a trial can miss. */
  missableMetric(name: string): MeanMetric {
    const missable = this.metrics.filter(canMiss);
    const metric = missable.find((known) => known.name === name);
    if (metric) return metric;
    const cause = this.metrics.some((known) => known.name === name)
      ? `A single trial cannot miss ${name}`
      : `The run has no metric "${name}"`;
    throw new InputError(`${cause}. Choose from ${missable.map((known) => known.name).join(', ')}.`);
  }

  describe(verdicts: StoredVerdict[]): (StoredVerdict & { added: boolean; sections: Section[] })[] {
    return this.match(verdicts).map(({ spec, scorer, stored }) => ({
      ...stored,
      added: spec.added,
      sections: scorer.describe(stored.verdict),
    }));
  }

  /** The verdict of the benchmark's own scorer, which upstream's files and the task's own views show. */
  ownVerdict(verdicts: StoredVerdict[]): unknown {
    return this.match(verdicts).find(({ spec }) => !spec.added)?.stored.verdict ?? null;
  }

  breakdowns(totals: Marks): Record<string, unknown> {
    const gave_way = tabulateGaveWay(this.criteria, totals);
    const repeated_misses = tabulateRepeats(this.criteria, totals);
    return {
      ...merge(this.scorers.map(({ scorer }) => scorer.breakdowns?.(totals) ?? {})),
      ...(gave_way && { gave_way }),
      ...(repeated_misses && { repeated_misses }),
    };
  }

  /** The calls that a trial takes at most, leaving out the scorers that are named in `kept`. */
  typicalCalls(judging: Judging, kept: string[]): TypicalCall[] {
    return this.scorers.flatMap(({ spec, scorer }) =>
      kept.includes(spec.name) ? [] : (modelMethod(scorer, this.judge)?.typicalCalls(judging) ?? []),
    );
  }

  private async scoreWith({ spec, scorer }: RunScorer, judging: Judging, ask: Ask): Promise<StoredVerdict> {
    const model = modelMethod(scorer, this.judge);
    // A stored call is found by its step, and a run has one judge. The prefix keeps each scorer to its own answers.
    const askOwn: Ask = spec.added ? (step, ...rest) => ask(`${spec.name}/${step}`, ...rest) : ask;
    const verdict = model ? await model.score(judging, askOwn) : scorer.rules.score(judging);
    return { scorer: spec.name, version: (model ?? scorer.rules).version, judge: this.judge.name, verdict };
  }

  private match(verdicts: StoredVerdict[]): (RunScorer & { stored: StoredVerdict })[] {
    return this.scorers.flatMap((one) =>
      verdicts.filter(({ scorer }) => scorer === one.spec.name).map((stored) => ({ ...one, stored })),
    );
  }
}

function missesInMarks(metrics: Metric[], marks: Marks): Miss[] {
  return metrics
    .filter(canMiss)
    .filter((metric) => isMiss(metric, marks))
    .map((metric) => {
      const value = trialValue(metric, marks)!;
      const level = value > 0 ? 'partly' : metric.lowerIsBetter ? 'yes' : 'no';
      return { metric: metric.name, value, level, quotation: null, turn: null, note: null };
    });
}

/** Undefined when the scorer's rules decide. */
export function modelMethod(scorer: Scorer, judge: Model): Scorer['model'] {
  return isBuiltin(judge) ? undefined : scorer.model;
}

export function metricInfo(metric: Metric): MetricInfo {
  const { name, title, description, headline, range, lowerIsBetter = false, count, undecided = null } = metric;
  const sum = 'sum' in metric ? metric.sum : null;
  return {
    name,
    title,
    description,
    headline,
    range,
    lower_is_better: lowerIsBetter,
    count,
    sum,
    undecided,
    has_misses: canMiss(metric),
  };
}

const merge = <T>(parts: Record<string, T>[]): Record<string, T> => Object.assign({}, ...parts) as Record<string, T>;
