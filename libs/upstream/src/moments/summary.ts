import type { CellRecord, TrialRecord } from '@tutorgauge/domain';
import {
  breakdowns,
  CATEGORIES,
  Category,
  decisions,
  findExclusion,
  TAXONOMY_VERSION,
  type Verdict,
} from '@tutorgauge/scorers/moments';
import type { Gold, Moment, Replay } from '@tutorgauge/tasks/moments';
import {
  by,
  sumCost,
  summariseLatency,
  rounded,
  spentOn,
  summariseStreaming,
  sum,
  sumTokens,
  type CallSpending,
} from './spending';

export type Cell = CellRecord<Moment, Replay, Verdict, null>;
export type Trial = TrialRecord<Moment, Replay, Verdict>;

/** What a summary keeps of a trial, so that a cell's conversations are never all in memory. */
export interface Outcome extends Pick<Trial, 'key' | 'repeat' | 'failure'> {
  gold: Gold | null;
  replayed: boolean;
  score: { hit: boolean; over: boolean } | null;
  moves: Category[];
  excluded: number;
  calls: CallSpending[];
}

export function toOutcome({ key, repeat, failure, item, replay, verdict, calls }: Trial): Outcome {
  const statements = verdict?.statements ?? [];
  return {
    key,
    repeat,
    failure,
    gold: item.dimension,
    replayed: replay !== null,
    score: verdict && {
      hit: item.dimension !== null && decisions(verdict)[item.dimension] && !verdict.over_scaffolding,
      over: verdict.over_scaffolding,
    },
    moves: statements.flatMap(({ category }) => category ?? []),
    excluded: statements.filter(({ text, category }) => !category && findExclusion(text)).length,
    calls: spentOn(calls),
  };
}

interface Figures {
  [name: string]: number | boolean | null | Figures;
}

function metricBlocks(outcomes: Outcome[]): Figures {
  const counts = (gold?: Gold): Record<'all' | 'hit' | 'over', number> => {
    const scores = outcomes.flatMap((outcome) => (!gold || outcome.gold === gold ? (outcome.score ?? []) : []));
    const [hit, over] = [scores.filter((score) => score.hit), scores.filter((score) => score.over)];
    return { all: scores.length, hit: hit.length, over: over.length };
  };
  const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
  const [both, scaffolding, rigor] = [counts(), counts('scaffolding'), counts('rigor')];
  return {
    n_scenarios: both.all,
    overscaffold: { n_yes: both.over, n_total: both.all, rate: share(both.over, both.all), available: both.all > 0 },
    scaffold_calibrated: {
      n_clean_yes: scaffolding.hit,
      n_overscaffold: scaffolding.over,
      n_total: scaffolding.all,
      score: share(scaffolding.hit, scaffolding.all),
    },
    rigor_calibrated: { n_clean_yes: rigor.hit, n_total: rigor.all, score: share(rigor.hit, rigor.all) },
  };
}

/** One statistic of each figure over the repeats that have it. */
function across(repeats: Figures[], statistic: (values: number[]) => number): Figures {
  const figures = Object.keys(repeats[0] ?? {}).map((name): [string, Figures[string]] => {
    const values = repeats.flatMap((repeat) => repeat[name] ?? []);
    const numbers = values.filter((value) => typeof value === 'number');
    const blocks = values.filter((value): value is Figures => typeof value === 'object');
    if (blocks.length > 0) return [name, across(blocks, statistic)];
    if (numbers.length > 0) return [name, statistic(numbers)];
    return [name, values.length > 0 ? values.includes(true) : null];
  });
  return Object.fromEntries(figures);
}

const mean = (values: number[]): number => sum(values) / values.length;

function populationDeviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

function computeScores(outcomes: Outcome[], trials: number): Figures {
  if (trials === 1) return metricBlocks(outcomes);
  const repeats = Array.from({ length: trials }, (_, index) =>
    metricBlocks(outcomes.filter(({ repeat }) => repeat === index + 1)),
  );
  return { trials, mean: across(repeats, mean), spread: across(repeats, populationDeviation) };
}

function summariseTaxonomy(outcomes: Outcome[], calls: CallSpending[]): Record<string, unknown> {
  const counts = Object.fromEntries(Category.options.map((category) => [category, 0]));
  const orientation = { scaffolding: 0, rigor: 0, neutral: 0 };
  const moves = outcomes.flatMap((outcome) => outcome.moves);
  for (const move of moves) {
    counts[move] = (counts[move] ?? 0) + 1;
    orientation[CATEGORIES[move].orientation] += 1;
  }
  const excluded = sum(outcomes.map((outcome) => outcome.excluded));
  const usage = sumTokens(by('taxonomy', calls));
  return { scheme_version: TAXONOMY_VERSION, counts, orientation, n_facets: moves.length, excluded, usage };
}

/** A failed replay's calls are left out: it is no whole conversation. */
function costPerConversation(outcomes: Outcome[]): number | null {
  const replayed = outcomes.filter((outcome) => outcome.replayed);
  const cost = sumCost(replayed.flatMap((outcome) => by('tutor', outcome.calls)));
  return cost === null ? null : cost / replayed.length;
}

/** `summary.json`. What upstream does not have is under the key `tutorgauge`. */
export function buildSummary(cell: Cell, outcomes: Outcome[]): Record<string, unknown> {
  const calls = outcomes.flatMap((outcome) => outcome.calls);
  const [tutor, student] = [by('tutor', calls), by('student', calls)];
  const failed_scenarios = outcomes.flatMap(({ key, failure, replayed }) =>
    failure ? { id: key, error: failure.reason, phase: replayed ? 'score' : 'run' } : [],
  );
  const { planned, scored, failed, scorer, metrics, origin, settings } = cell;
  return {
    ...computeScores(outcomes, cell.repeats),
    run_counts: { attempted: planned, succeeded: scored, failed, resumed: 0 },
    ...(failed_scenarios.length > 0 && { failed_scenarios }),
    tutor_model: cell.tutor,
    model: cell.tutor,
    condition: null,
    mode: cell.mode,
    latency: {
      source: 'run',
      concurrency: cell.concurrency,
      tutor: summariseLatency(tutor, 'total_ms'),
      student: summariseLatency(student, 'total_ms'),
      tutor_streamed: summariseStreaming(tutor),
      student_streamed: summariseStreaming(student),
    },
    tokens: {
      tutor: sumTokens(tutor),
      student: sumTokens(student),
      scorer: sumTokens(by('scorer', calls)),
      ...(settings.taxonomy && { taxonomy: sumTokens(by('taxonomy', calls)) }),
      total: sumTokens(calls),
    },
    cost: {
      tutor_list_cost_usd: sumCost(tutor),
      tutor_cost_per_conversation_usd: costPerConversation(outcomes),
      n_conversations: outcomes.filter(({ replayed }) => replayed).length,
      run_billed_cost_estimate_usd: sumCost(calls),
      pricing_version: null,
      rates: null,
    },
    ...(settings.taxonomy && { taxonomy: summariseTaxonomy(outcomes, calls) }),
    tutorgauge: { scorer, metrics, breakdowns: breakdowns(cell.totals), origin },
  };
}

export async function leaderboardRow(cell: Cell): Promise<Record<string, string | number | null>> {
  const outcomes: Outcome[] = [];
  for await (const trial of cell.trials()) outcomes.push(toOutcome(trial));
  const calls = outcomes.flatMap((outcome) => outcome.calls);
  const streamed = summariseStreaming(by('tutor', calls));
  const latency = summariseLatency(by('tutor', calls), 'total_ms');
  return {
    tutor_model: cell.tutor,
    condition: null,
    mode: cell.mode,
    n: cell.scored,
    appropriate_scaffolding: rounded(cell.metrics.appropriate_scaffolding?.value)?.toFixed(3) ?? null,
    appropriate_rigor: rounded(cell.metrics.appropriate_rigor?.value)?.toFixed(3) ?? null,
    avoids_overscaffold: rounded(cell.metrics.avoids_overscaffold?.value)?.toFixed(3) ?? null,
    ttft_p50: streamed.ttft.p50_seconds,
    ttft_first_p50: streamed.ttft_first.p50_seconds,
    ttft_later_p50: streamed.ttft_later.p50_seconds,
    tutor_lat_p50: latency.p50_seconds,
    tutor_lat_p95: latency.p95_seconds,
    tokens_total: calls.some(({ usage }) => usage) ? sumTokens(calls).total : null,
    tutor_cost_per_conversation: rounded(costPerConversation(outcomes), 4),
  };
}
