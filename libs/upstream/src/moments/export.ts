import { createHash } from 'node:crypto';
import type { OutputFile } from '@tutorgauge/domain';
import type { Verdict } from '@tutorgauge/scorers/moments';
import { DEFAULT_MAX_TURNS, type Replay } from '@tutorgauge/tasks/moments';
import { CLASSIFIED_PATH, writeClassified } from './classified';
import { by, listSeconds, toTiming, sumTokens, type CallSpending } from './spending';
import { toOutcome, buildSummary, type Cell, type Outcome } from './summary';

/** Two-space indented and ASCII-escaped, as Python writes it. */
function jsonFile(path: string, value: unknown): OutputFile {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return { path, content: `${JSON.stringify(value, null, 2).replace(/[\u007f-\uffff]/g, escaped)}\n` };
}

/**
 * The id itself where it is a safe file name. Otherwise its safe part, then `~` and its hash, which no plain name can
 * equal. `taken` maps lower-cased names to ids, because many file systems ignore case.
 */
function fileStem(id: string, taken: Map<string, string>): string {
  const safe = id.replace(/[^\w:.-]|^[.-]/g, '_').slice(0, 200);
  const owner = taken.get(id.toLowerCase()) ?? id;
  taken.set(id.toLowerCase(), owner);
  return safe === id && owner === id ? id : `${safe}~${createHash('sha256').update(id).digest('hex').slice(0, 16)}`;
}

function buildConfig(cell: Cell): Record<string, unknown> {
  const { name, version, items, content_hash } = cell.dataset;
  return {
    tutor: cell.tutor,
    arm: cell.tutor,
    model: cell.tutor,
    condition: null,
    mode: cell.mode,
    dataset: {
      id: name,
      revision: String(version),
      data_path: null,
      config: 'moments',
      record_count: items,
      content_hash,
    },
    sample: cell.sample,
    max_turns: cell.settings.max_turns ?? DEFAULT_MAX_TURNS,
    trials: cell.repeats,
    replay_concurrency: cell.concurrency,
    student: cell.student,
    scorer: cell.judge,
    resolved_tutors: [cell.tutor],
    config_source: 'tutorgauge',
    reproducibility: {
      tutormoments_version: null,
      git_commit: null,
      config_hash: cell.origin.identity ?? null,
      prompt_hashes: cell.origin.prompt_hashes ?? {},
      dataset_manifest: { name, version: String(version), record_count: items, content_hash },
    },
    created_at: cell.created_at,
  };
}

function buildTranscript(
  id: string,
  tutorModel: string,
  replay: Replay,
  calls: CallSpending[],
): Record<string, unknown> {
  const [tutor, student] = [by('tutor', calls), by('student', calls)];
  return {
    scenario_id: id,
    tutor_model: tutorModel,
    generated_turns: replay.turns.map(({ turn_number, role, text }) => ({
      turn_number,
      role: role.toUpperCase(),
      text,
    })),
    completed: true,
    ended_via: replay.ended_via,
    tutor_usage: sumTokens(tutor),
    student_usage: sumTokens(student),
    tutor_latencies: listSeconds(tutor, 'total_ms'),
    student_latencies: listSeconds(student, 'total_ms'),
    tutor_timings: tutor.map(toTiming),
    student_timings: student.map(toTiming),
  };
}

/** Upstream's resume rejects any further key, so quotations go into the fields that it has. */
function buildScoreFile(
  id: string,
  replay: Replay | null,
  verdict: Verdict,
  calls: CallSpending[],
): Record<string, unknown> {
  const { description, evidence } = verdict;
  const quotations = [
    ...evidence.scaffolding.map((quotation) => `Scaffolding: "${quotation}"`),
    ...evidence.rigor.map((quotation) => `Rigor: "${quotation}"`),
  ];
  // Upstream reads over-scaffolding from this list alone, so a "yes" without a quotation still needs an entry.
  const excess = [...verdict.excess, ...evidence.over_scaffolding];
  if (excess.length === 0) excess.push('The judge found over-scaffolding and quoted nothing.');
  return {
    scenario_id: id,
    annotation_type: 'scaffolding',
    turn_start: replay?.turns[0]?.turn_number ?? 0,
    turn_end: replay?.turns.at(-1)?.turn_number ?? 0,
    situation: description.situation,
    action: [description.action, ...quotations].filter(Boolean).join('\n'),
    result: description.result,
    action_decomposed: verdict.statements.map(({ text }) => text),
    overscaffold_decomposed: verdict.over_scaffolding ? excess : [],
    action_label: verdict.action_label,
    usage: sumTokens(by('scorer', calls)),
  };
}

export async function* exportCell(cell: Cell): AsyncIterable<OutputFile> {
  yield jsonFile('config.json', buildConfig(cell));
  const taken = new Map<string, string>();
  const outcomes: Outcome[] = [];
  for await (const trial of cell.trials()) {
    const { key, repeat, replay, verdict } = trial;
    const outcome = toOutcome(trial);
    outcomes.push(outcome);
    const name = `${fileStem(key, taken)}${cell.repeats > 1 ? `_t${repeat}` : ''}.json`;
    if (replay) yield jsonFile(`transcripts/${name}`, buildTranscript(key, cell.tutor, replay, outcome.calls));
    if (verdict) yield jsonFile(`scores/${name}`, buildScoreFile(key, replay, verdict, outcome.calls));
  }
  yield jsonFile('summary.json', buildSummary(cell, outcomes));
  if (cell.settings.taxonomy) yield { path: CLASSIFIED_PATH, content: writeClassified(cell) };
}
