/// <reference lib="es2024.string" />
import type { Span } from '@tutorgauge/deid';
import {
  ChangeList,
  InputError,
  type BuildContext,
  type Building,
  type BuildOptions,
  type Change,
  type FileRole,
  type FullPreview,
  type InputFile,
  type Preview,
  type Source,
  type SourceInput,
  type Transcript,
} from '@tutorgauge/domain';
import { readTranscripts } from '@tutorgauge/readers';
import { groupBy } from './annotation';
import type { TranscriptListener } from './from-transcripts';
import { toRows } from './rows';

const MAX_SPEAKERS = 1000;
const MAX_LISTED = 2000;
const OPENING_ROWS = 12;
const CONTEXT_CHARACTERS = 50;
const NOTE_FIELDS = ['situation', 'action', 'result'] as const;

/** Text that is cleaned with a transcript: what it is, and its words. */
type Note = [place: string, text: string];

const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;

/** Fills in `preview` as it reads, so that what was read before a bad file can still be shown. */
async function readSpeakers(
  files: InputFile[],
  options: BuildOptions,
  preview: Preview,
  signal: AbortSignal,
): Promise<void> {
  const speakers = new Map<string, Preview['speakers'][number] & { transcripts: number }>();
  try {
    for await (const { transcript } of readTranscripts(files, { ...options, anyCast: true })) {
      signal.throwIfAborted();
      preview.transcripts += 1;
      preview.without_tutor += Number(transcript.turns.every(({ role }) => role !== 'Tutor'));
      for (const [name, turns] of groupBy(transcript.turns, ({ speaker, role }) => speaker ?? role)) {
        const first_words = clipped(turns[0]?.text ?? '', 120);
        const known = speakers.get(name) ?? { name, tutor: false, turns: 0, transcripts: 0, first_words };
        known.tutor ||= turns.some(({ role }) => role === 'Tutor');
        known.turns += turns.length;
        known.transcripts += 1;
        speakers.set(name, known);
      }
    }
  } finally {
    preview.speakers = [...speakers.values()].sort((a, b) => b.transcripts - a.transcripts).slice(0, MAX_SPEAKERS);
  }
}

/** Where a span stands, and the whole text there. */
function locateSpan({ field, index }: Span, { turns, enrichments }: Transcript, notes: Note[]): [string, string] {
  const [turn, event] = [turns[index], enrichments[index]];
  if (field === 'note') return notes[index]!;
  if (field === 'text') return [`turn ${turn?.turn_number}`, turn?.text ?? ''];
  if (field === 'speaker') return ["a speaker's name", turn?.speaker ?? ''];
  return ['a screen event', (field === 'enrichment_label' ? (event?.label ?? event?.type) : event?.content) ?? ''];
}

function toChange(span: Span, times: number, raw: Transcript, notes: Note[]): Change {
  const { kind, start, end, replacement, reason = null } = span;
  const [place, whole] = locateSpan(span, raw, notes);
  const from = Math.max(0, start - CONTEXT_CHARACTERS);
  return {
    transcript: clipped(raw.transcript_id, 100),
    place,
    kind,
    before: (from > 0 ? '…' : '') + whole.slice(from, start).toWellFormed(),
    text: clipped(span.text, 200),
    after: clipped(whole.slice(end), CONTEXT_CHARACTERS),
    replacement,
    reason,
    times,
  };
}

function watcherFor(preview: FullPreview): TranscriptListener {
  return ({ transcript: raw, answer }, uploaded, { transcript, spans }) => {
    if (preview.opening.length === 0) {
      const rows = toRows(transcript).slice(0, OPENING_ROWS);
      preview.opening = rows.map((row) => ({ ...row, text: clipped(row.text, 1000) }));
    }
    const notes = uploaded.flatMap((each) => NOTE_FIELDS.map((field): Note => [`a teacher's ${field}`, each[field]]));
    notes.push(['the answer', answer ?? '']);
    for (const list of ChangeList.options) {
      const alike = groupBy(spans[list], ({ text, replacement }) => JSON.stringify([text, replacement]));
      for (const all of alike.values()) {
        if (++preview.lists[list].found > MAX_LISTED) continue;
        preview.lists[list].listed = preview[list].push(toChange(all[0]!, all.length, raw, notes));
      }
    }
  };
}

type WatchedBuild = (source: SourceInput, context: BuildContext, watch: TranscriptListener) => Building;

/** Runs the real build and keeps none of it, so that what is confirmed is what was shown. */
export function previewWith(role: FileRole, build: WatchedBuild): NonNullable<Source['preview']> {
  return (source, key, signal) =>
    previewUpload(source, role, (watch) => build(source, { key, models: {} }, watch), signal);
}

async function previewUpload(
  source: SourceInput,
  role: FileRole,
  build: (watch: TranscriptListener) => Building,
  signal: AbortSignal,
): Promise<FullPreview> {
  const preview: FullPreview = {
    tutors: source.options.tutors ?? [],
    problem: null,
    transcripts: 0,
    without_tutor: 0,
    speakers: [],
    opening: [],
    items: 0,
    findings: [],
    lists: { changes: { found: 0, listed: 0 }, doubtful: { found: 0, listed: 0 } },
    changes: [],
    doubtful: [],
  };
  try {
    await readSpeakers(source.files[role] ?? [], source.options, preview, signal);
    const building = build(watcherFor(preview));
    for (let next = await building.next(); ; next = await building.next()) {
      signal.throwIfAborted();
      if (next.done) return { ...preview, findings: next.value.findings };
      if ('item' in next.value) preview.items += 1;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...preview, problem: error.message.replace(/ with --tutor SPEAKER\.$/, ' among the speakers.') };
  }
}
