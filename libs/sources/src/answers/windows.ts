import { type BuildOptions, type Finding, InputError } from '@tutorgauge/domain';
import { SECONDS_PER_DAY, formatTimestamp, type Window } from '@tutorgauge/tasks/longterm';
import type { BlockTally } from '../erasure/blocks';
import type { Log } from './log';
import { paced } from './pacing';

const DEFAULT_RECORDS = 200;
const DEFAULT_DAYS = 10;
const MAX_RECORDS = 2000;

export interface Thresholds {
  min_records: number;
  min_days: number;
}

type DropReason = 'too_few_records' | 'too_few_days' | 'no_wrong_answer' | 'last_wrong_answer_too_early';

function reasons({ min_records, min_days }: Thresholds): Record<DropReason, string> {
  return {
    too_few_records: `fewer than ${min_records} records (--min-records)`,
    too_few_days: `records that span less than ${min_days} days (--min-days)`,
    no_wrong_answer: 'no wrong answer',
    last_wrong_answer_too_early: `fewer than ${min_records - 1} records before the last wrong answer (--min-records)`,
  };
}

/**
 * Sequences of one length that all end on a wrong answer are windows already. They passed the thresholds before they
 * were cut, and may span fewer days now, so only thresholds that the user gives apply to them.
 */
export async function thresholdsFor(log: Log, sequences: boolean, options: BuildOptions): Promise<Thresholds> {
  const lengths = new Set<number>();
  for await (const { rows } of paced(sequences ? log.byStudent() : [])) {
    lengths.add(log.correctAt(rows.at(-1) ?? 0) ? 0 : rows.length);
  }
  const [length = 0] = lengths;
  const cut = lengths.size === 1 && length >= 2 && length <= MAX_RECORDS;
  return {
    min_records: options.min_records ?? (cut ? length : DEFAULT_RECORDS),
    min_days: options.min_days ?? (cut ? 0 : DEFAULT_DAYS),
  };
}

function select(
  log: Log,
  rows: Uint32Array,
  { min_records, min_days }: Thresholds,
  most: number,
): Uint32Array[] | DropReason {
  if (rows.length < min_records) return 'too_few_records';
  const span = log.secondsAt(rows.at(-1) ?? 0) - log.secondsAt(rows[0] ?? 0);
  if (span < min_days * SECONDS_PER_DAY) return 'too_few_days';
  if (rows.every((row) => log.correctAt(row))) return 'no_wrong_answer';
  // By question and second, which make a case's key.
  const windows = new Map<string, Uint32Array>();
  for (let end = rows.length; end >= min_records && windows.size < most; end--) {
    const row = rows[end - 1] ?? 0;
    const key = `${log.questionAt(row)} ${log.secondsAt(row)}`;
    if (!log.correctAt(row) && !windows.has(key)) windows.set(key, rows.subarray(end - min_records, end));
  }
  return windows.size > 0 ? [...windows.values()].reverse() : 'last_wrong_answer_too_early';
}

export interface Selection {
  /** A student's windows are oldest first, and may overlap. */
  kept: { id: string; windows: Uint32Array[] }[];
  finding: Finding;
}

/** Each student's last wrong answers, up to `most`, each with the records before it. Throws when no student has one. */
export async function selectWindows(
  log: Log,
  thresholds: Thresholds,
  blocks: BlockTally,
  most = 1,
): Promise<Selection> {
  const kept: Selection['kept'] = [];
  const dropped = { too_few_records: 0, too_few_days: 0, no_wrong_answer: 0, last_wrong_answer_too_early: 0 };
  let [repeated, answers] = [0, 0];
  for await (const { id, rows, repeats } of paced(log.byStudent())) {
    if (!blocks.admits({ student: [id], transcript: [] })) continue;
    answers += rows.length;
    repeated += repeats;
    const selected = select(log, rows, thresholds, most);
    if (typeof selected === 'string') dropped[selected]++;
    else kept.push({ id, windows: selected });
  }
  blocks.requireRest();
  const notes = (Object.entries(reasons(thresholds)) as [DropReason, string][])
    .filter(([drop]) => dropped[drop])
    .map(
      ([drop, reason]) => `Dropped ${dropped[drop]} ${dropped[drop] === 1 ? 'student' : 'students'} with ${reason}.`,
    );
  const rows = (count: number): string => `${count} ${count === 1 ? 'row' : 'rows'}`;
  if (log.ungraded) notes.push(`Skipped ${rows(log.ungraded)} with a request for a hint, or with nothing to mark.`);
  if (repeated) notes.push(`Skipped ${rows(repeated)} that repeated a student's answer, with its question and time.`);
  if (!kept.length) {
    throw new InputError(
      `No student in the answers gives a case. ${notes.join(' ')} Lower the thresholds, or add answers.`,
    );
  }
  const students = log.students.list.length - blocks.leftOut;
  const figures = {
    answers,
    students,
    kept: kept.length,
    dropped: students - kept.length,
    ...dropped,
    ...(most > 1 && { cases: kept.reduce((sum, { windows }) => sum + windows.length, 0) }),
    ...(log.ungraded > 0 && { skipped_hints_and_ungraded: log.ungraded }),
    ...(repeated > 0 && { repeated_rows: repeated }),
  };
  return { kept, finding: { title: 'Students', figures, notes } };
}

export type Answers = Pick<Window, 'questions' | 'responses'>;

/** `positions` gives the place in the bank of each of the log's questions. */
export function collectAnswers(log: Log, rows: Iterable<number>, positions: number[]): Answers {
  const questions: number[] = [];
  let responses = '';
  for (const row of rows) {
    questions.push(positions[log.questionAt(row)] ?? -1);
    responses += log.correctAt(row) ? '1' : '0';
  }
  return { questions, responses };
}

export function buildWindow(log: Log, rows: Uint32Array, positions: number[]): Window {
  const list = Array.from(rows);
  const seconds = list.map((row) => log.secondsAt(row));
  const spelled = list.map((row) => log.timestampAt(row));
  return {
    ...collectAnswers(log, rows, positions),
    gaps: seconds.map((time, at) => time - (seconds[at - 1] ?? 0)),
    ...(spelled.some(Boolean) && { timestamps: seconds.map((time, at) => spelled[at] ?? formatTimestamp(time)) }),
  };
}
