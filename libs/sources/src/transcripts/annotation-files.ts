import type { InputFile } from '@tutorgauge/domain';
import {
  checkId,
  checkTextLength,
  errorAt,
  LIMITS,
  orderShownBy,
  peek,
  timeParser,
  type DateOrder,
  type Place,
} from '@tutorgauge/readers';
import { groupBy, type Label, type Origin } from './annotation';
import { readTableAnnotations } from './annotation-table';
import { readUpstreamAnnotations } from './upstream-annotations';

/** An annotation as its file has it: nothing in it is de-identified. */
export interface RawAnnotation {
  place: Place & { entry?: number };
  transcriptId: string;
  annotatorId: string;
  momentId?: string;
  start: number | null;
  end: number | null;
  cut: number | null;
  /** Null when only the free text can tell. */
  label: Label | null;
  situation: string;
  action: string;
  result: string;
  time: string;
  /** Upstream's files also hold annotations of rapport, and captions. */
  otherKind?: boolean;
}

export interface Uploaded extends RawAnnotation {
  start: number;
  end: number;
  origin: Origin;
  annotatorRank: number;
  /** `time` in milliseconds, if it can be read. */
  at?: number;
}

export type SkipReason = 'other_kind' | 'no_span' | 'backward_span';

/** All of them are held in memory. A programme's year, at 40 to a transcript, is 400,000. */
const MOST_ANNOTATIONS = 1_000_000;

/** Sets `at` on one file's annotations. Any one date that shows the order of day and month settles it for all. */
function readTimes(annotations: Uploaded[], asked: DateOrder | undefined): void {
  const parse = timeParser(annotations.reduce((order, { time }) => order ?? orderShownBy(time), asked));
  for (const each of annotations) {
    const at = parse(each.time);
    if (typeof at === 'number') each.at = at;
  }
}

/** By time. Annotations without one follow, in the order of their files. */
export function earliestFirst(annotations: Uploaded[]): Uploaded[] {
  const timed = annotations.map((each) => ({ each, at: each.at ?? Number.MAX_SAFE_INTEGER }));
  const inFiles = (a: Origin, b: Origin): number =>
    a.file - b.file || (a.sheet ?? 0) - (b.sheet ?? 0) || a.line - b.line;
  return timed.sort((a, b) => a.at - b.at || inFiles(a.each.origin, b.each.origin)).map(({ each }) => each);
}

/** A time matters only where it chooses between one teacher's labels of a span, and there it is not guessed. */
function checkTimes(files: InputFile[], annotations: Uploaded[]): void {
  const isUnreadable = ({ time, at }: Uploaded): boolean => time !== '' && at === undefined;
  if (!annotations.some(isUnreadable)) return;
  const votes = groupBy(annotations, (each) => `${each.annotatorRank} ${each.start} ${each.end} ${each.transcriptId}`);
  for (const own of votes.values()) {
    const unreadable = own.find(isUnreadable);
    const file = unreadable && files[unreadable.origin.file - 1];
    if (!file || new Set(own.map(({ label, situation }) => label ?? situation)).size === 1) continue;
    const problem = 'this teacher labelled the span more than once, and this time does not show which came first.';
    throw errorAt(
      file,
      unreadable.place,
      `${problem} Write the times like 2026-01-31 14:05, give --date-order dmy or mdy, or keep one label.`,
    );
  }
}

/** `Ana Diaz` and `ana  diaz` are one teacher. */
export function normalizeTeacherId(annotatorId: string): string {
  return annotatorId.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
}

async function* annotationsIn(file: InputFile): AsyncGenerator<RawAnnotation> {
  const { keys } = await peek(file);
  const upstream = keys.includes('turn_annotations') || keys.includes('key_moments');
  yield* upstream ? readUpstreamAnnotations(file) : readTableAnnotations(file);
}

/** `lengths` has the characters so far of each transcript's notes, which are de-identified together. */
function checkAnnotation(file: InputFile, raw: RawAnnotation, lengths: Map<string, number>): void {
  const { place, transcriptId, annotatorId, momentId = '', situation, action, result } = raw;
  const ids = { transcript_id: transcriptId, annotator_id: annotatorId, moment_id: momentId };
  for (const [name, id] of Object.entries(ids)) checkId(file, place, name, id);
  for (const [name, text] of Object.entries({ situation, action, result }))
    checkTextLength(file, place, `the ${name}`, text);
  const length = (lengths.get(transcriptId) ?? 0) + situation.length + action.length + result.length;
  lengths.set(transcriptId, length);
  if (length <= LIMITS.transcriptCharacters) return;
  const limit = LIMITS.transcriptCharacters.toLocaleString('en');
  throw errorAt(file, place, `the notes on this transcript pass the limit of ${limit} characters. Shorten them.`);
}

/** Reads every annotation. Without `canReadText`, one that has free text and no label is refused. */
export async function readAnnotations(
  files: InputFile[],
  canReadText: boolean,
  order?: DateOrder,
): Promise<{ usable: Uploaded[]; unusable: { origin: Origin; reason: SkipReason }[] }> {
  const usable: Uploaded[] = [];
  const unusable: { origin: Origin; reason: SkipReason }[] = [];
  const lengths = new Map<string, number>();
  for (const [at, file] of files.entries()) {
    const before = usable.length + unusable.length;
    const firstUsable = usable.length;
    const sheets = new Map<string, number>();
    for await (const raw of annotationsIn(file)) {
      if (usable.length + unusable.length === MOST_ANNOTATIONS) {
        const limit = MOST_ANNOTATIONS.toLocaleString('en');
        throw errorAt(file, raw.place, `this is past the limit of ${limit} annotations. Make several datasets.`);
      }
      checkAnnotation(file, raw, lengths);
      const { sheet, ...place } = raw.place;
      if (sheet !== undefined && !sheets.has(sheet)) sheets.set(sheet, sheets.size + 1);
      const origin = { file: at + 1, ...(sheet !== undefined && { sheet: sheets.get(sheet) }), ...place };
      const { start, end } = raw;
      if (raw.otherKind) unusable.push({ origin, reason: 'other_kind' });
      else if (start === null || end === null) unusable.push({ origin, reason: 'no_span' });
      else if (start > end) unusable.push({ origin, reason: 'backward_span' });
      else if (raw.label === null && raw.situation && !canReadText) {
        const remedy = 'Give it a label, or name a model to read labels from the text with --label MODEL.';
        throw errorAt(file, raw.place, `this annotation has free text and no label. ${remedy}`);
      } else usable.push({ ...raw, start, end, origin, annotatorRank: 0 });
    }
    readTimes(usable.slice(firstUsable), order);
    if (usable.length + unusable.length === before) {
      throw errorAt(file, undefined, 'it holds no annotations. Fill it in, or leave it out.');
    }
  }
  const ids = [...new Set(usable.map(({ annotatorId }) => annotatorId))].sort();
  const ranks = new Map([...new Set(ids.map(normalizeTeacherId))].map((teacher, rank) => [teacher, rank]));
  for (const each of usable) each.annotatorRank = ranks.get(normalizeTeacherId(each.annotatorId)) ?? 0;
  checkTimes(files, usable);
  return { usable, unusable };
}
