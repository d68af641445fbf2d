import type { CellRecord, OutputFile, TrialRecord } from '@tutorgauge/domain';
import {
  buildConfusionMatrix,
  MEMORY_PARTS,
  METRICS,
  TEACHING_PARTS,
  type Verdict,
} from '@tutorgauge/scorers/longterm';
import { roundHalfEven } from '@tutorgauge/stats';
import { MEMORY_TYPES, parseReplay, type QuestionBank, type Case, type Replay } from '@tutorgauge/tasks/longterm';
import { jsonLines } from './json-lines';

type Cell = CellRecord<Case, Replay, Verdict, QuestionBank>;
type Trial = TrialRecord<Case, Replay, Verdict>;

/** As upstream does, a trial without an answer gets a row whose reason starts with `ERROR:`. */
function predictionRow({ key, repeat, replay, verdict, failure }: Trial): object | null {
  if (!replay && !failure) return null;
  const { memory, diagnosis, reason, strategy, content, unparsed } = replay ?? parseReplay('');
  const error = replay ? 'the answer held no JSON of the shape asked for' : failure?.reason;
  return {
    _key: key,
    memory: ['Q1', 'Q2', 'Q3'].map((id) => ({ id, answer: memory[id] ?? '' })),
    diagnosis: verdict?.reading?.diagnosis ?? diagnosis ?? '',
    reason: unparsed === null ? reason : `ERROR: ${error}`,
    strategy,
    content,
    repeat,
    ...(unparsed && { raw: unparsed }),
  };
}

function metricsRow({ key, repeat, verdict }: Trial): object | null {
  if (!verdict) return null;
  const { reason, ...scores } = verdict.teaching ?? {};
  return {
    _key: key,
    memory_correct: verdict.memory.map(({ correct }) => correct),
    diagnosis_correct: verdict.diagnosis_correct,
    content_scores: verdict.teaching && scores,
    content_reason: reason ?? null,
    rouge_l: verdict.rouge?.words ?? null,
    rouge_l_char: verdict.rouge?.characters ?? null,
    citations: verdict.citations,
    repeat,
  };
}

function rounded(cell: Cell, metric: string | undefined): number | null {
  const value = cell.metrics[metric ?? '']?.value ?? null;
  return value === null ? null : roundHalfEven(value, 3);
}

async function goldSources(cell: Cell): Promise<Record<string, number>> {
  const sources: Record<string, number> = {};
  for await (const { item } of cell.trials()) {
    if (item.gold) sources[item.gold.source] = (sources[item.gold.source] ?? 0) + 1;
  }
  return sources;
}

async function summariseCell(cell: Cell): Promise<object> {
  const { tutor, mode, judge, scorer, settings, dataset, origin, planned, scored, failed, totals, metrics } = cell;
  const scores = Object.entries(TEACHING_PARTS).map(([field, metric]) => [field, rounded(cell, metric)] as const);
  return {
    samples: scored,
    missing_gold: scored - (totals.diagnosis_scored ?? 0),
    memory: { acc: rounded(cell, 'memory_accuracy') },
    memory_by_type: Object.fromEntries(
      MEMORY_TYPES.map((type, at) => [type, { acc: rounded(cell, MEMORY_PARTS[at]) }]),
    ),
    diagnosis: { acc: rounded(cell, 'diagnosis_accuracy') },
    // Upstream's field holds upstream's variant.
    diagnosis_macro_f1: rounded(cell, 'diagnosis_macro_f1_upstream'),
    content: {
      scored: totals.teaching_scored ?? 0,
      avg_scores: Object.fromEntries(scores),
      avg_rouge_l: rounded(cell, 'rouge_l'),
    },
    tutorgauge: {
      ...{ tutor, mode, judge, scorer, settings, dataset, origin, planned, scored, failed, metrics },
      gold_sources: await goldSources(cell),
      confusion: buildConfusionMatrix(totals),
    },
  };
}

export async function* exportCell(cell: Cell): AsyncGenerator<OutputFile> {
  yield { path: 'preds.jsonl', content: jsonLines(cell.trials(), predictionRow) };
  yield { path: 'metrics.jsonl', content: jsonLines(cell.trials(), metricsRow) };
  yield { path: 'summary.json', content: `${JSON.stringify(await summariseCell(cell), null, 2)}\n` };
}

export async function leaderboardRow(cell: Cell): Promise<Record<string, string | number | null>> {
  const { tutor, mode, judge, planned, scored, failed } = cell;
  const sources = Object.keys(await goldSources(cell)).map((source) =>
    source === 'model' ? 'model-labelled' : source,
  );
  const values = Object.fromEntries(METRICS.map(({ name }) => [name, rounded(cell, name)]));
  return { tutor, mode, judge, gold: sources.sort().join(' and ') || 'none', planned, scored, failed, ...values };
}
