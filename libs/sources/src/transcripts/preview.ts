/// <reference lib="es2024.string" />
import { readContext, WordList, type Span } from '@tutorgauge/deid';
import {
  InputError,
  KeptPath,
  WORD_CHOICE_LIMITS,
  type BuildContext,
  type Building,
  type BuildOptions,
  type Change,
  type ChangeList,
  type FileRole,
  type FullPreview,
  type InputFile,
  type Preview,
  type PreviewContext,
  type Source,
  type SourceInput,
  type Transcript,
} from '@tutorgauge/domain';
import { readTranscripts } from '@tutorgauge/readers';
import { readRawIds } from '../erasure/speakers';
import { groupBy } from './annotation';
import { sortFiles } from './bad-files';
import type { TranscriptListener } from './from-transcripts';
import { markRows, namePlace, type Notes } from './marked-rows';
import { toRows } from './rows';

const MAX_SPEAKERS = 1000;
const MAX_TUTORLESS = 50;
const MAX_BAD_FILES = 1000;
const MAX_FIELDS = 100;
const MAX_LISTED = 2000;
const MAX_WORDS = 20_000;
const OPENING_ROWS = 12;
const NOTE_FIELDS = ['situation', 'action', 'result'] as const;

type WordLists = Record<'replaced_words' | 'kept_words', WordList<Omit<Change, 'times'>>>;

const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;

async function readSpeakers(
  files: InputFile[],
  options: BuildOptions,
  preview: Preview,
  { signal, isBlocked }: PreviewContext,
): Promise<void> {
  const speakers = new Map<string, Preview['speakers'][number] & { transcripts: number }>();
  const paths = new Set<string>();
  for await (const read of readTranscripts(files, { ...options, anyCast: true })) {
    signal.throwIfAborted();
    if (isBlocked?.(readRawIds(read))) continue;
    const { file, transcript, fields } = read;
    preview.transcripts += 1;
    for (const path in fields) if (paths.size < MAX_FIELDS) paths.add(path);
    const cast = groupBy(transcript.turns, ({ speaker, role }) => speaker ?? role);
    if (transcript.turns.every(({ role }) => role !== 'Tutor') && ++preview.without_tutor <= MAX_TUTORLESS) {
      const names = [...cast.keys()].slice(0, MAX_TUTORLESS).map((name) => clipped(name, 100));
      preview.tutorless.push({ file: file.name, transcript: clipped(transcript.transcript_id, 100), speakers: names });
    }
    for (const [name, turns] of cast) {
      const first_words = clipped(turns[0]?.text ?? '', 120);
      const known = speakers.get(name) ?? { name, tutor: false, turns: 0, transcripts: 0, first_words };
      known.tutor ||= turns.some(({ role }) => role === 'Tutor');
      known.turns += turns.length;
      known.transcripts += 1;
      speakers.set(name, known);
    }
  }
  preview.fields = [...paths].filter((path) => KeptPath.safeParse(path).success).sort();
  preview.speakers = [...speakers.values()].sort((a, b) => b.transcripts - a.transcripts).slice(0, MAX_SPEAKERS);
}

function toChange(span: Span, position: number, raw: Transcript, notes: Notes): Omit<Change, 'times'> {
  const { kind, text, replacement, reason = null } = span;
  return {
    transcript: clipped(raw.transcript_id, 100),
    position,
    place: namePlace(span, raw, notes),
    kind,
    text: clipped(text, WORD_CHOICE_LIMITS.characters),
    ...readContext(span, raw, notes.texts),
    replacement,
    reason,
  };
}

/** Fills in the lists of `preview`, apart from those of words, which are complete only at the end. */
function watcherFor(preview: FullPreview, words: WordLists, context: PreviewContext): TranscriptListener {
  return async ({ transcript: raw, answer }, uploaded, { transcript, spans }) => {
    context.signal.throwIfAborted();
    if (preview.opening.length === 0) {
      const rows = toRows(transcript).slice(0, OPENING_ROWS);
      preview.opening = rows.map((row) => ({ ...row, text: clipped(row.text, 1000) }));
    }
    const notes = {
      places: [...uploaded.flatMap(() => NOTE_FIELDS.map((field) => `a teacher's ${field}`)), 'the answer'],
      texts: [...uploaded.flatMap((each) => NOTE_FIELDS.map((field) => each[field])), answer ?? ''],
    };
    const position = preview.entries.length + 1;
    const describe = (span: Span): Omit<Change, 'times'> => toChange(span, position, raw, notes);
    for (const list of ['changes', 'doubtful'] as const) {
      const alike = groupBy(spans[list], ({ text, replacement }) => JSON.stringify([text, replacement]));
      for (const all of alike.values()) {
        if (++preview.lists[list].found > MAX_LISTED) continue;
        preview.lists[list].listed = preview[list].push({ ...describe(all[0]!), times: all.length });
      }
    }
    words.replaced_words.add(spans.changes, describe);
    words.kept_words.add(spans.kept, describe);
    const entry = {
      position,
      transcript: clipped(raw.transcript_id, 100),
      turns: raw.turns.length,
      changes: spans.changes.length,
      doubtful: spans.doubtful.length,
    };
    preview.entries.push(entry);
    await context.saveTranscript({ ...entry, rows: markRows(raw, notes, [...spans.changes, ...spans.kept]) });
  };
}

type WatchedBuild = (source: SourceInput, context: BuildContext, watch: TranscriptListener) => Building;

/** Runs the real build and keeps none of it, so that what is confirmed is what was shown. */
export function previewWith(role: FileRole, build: WatchedBuild): NonNullable<Source['preview']> {
  return (source, context) => previewUpload(source, role, build, context);
}

async function previewUpload(
  source: SourceInput,
  role: FileRole,
  build: WatchedBuild,
  context: PreviewContext,
): Promise<FullPreview> {
  const { key, ner, signal, isBlocked } = context;
  const empty = (): Preview['lists'][ChangeList] => ({ found: 0, listed: 0 });
  const preview: FullPreview = {
    tutors: source.options.tutors ?? [],
    words: source.options.words ?? {},
    role,
    fields: [],
    keep: source.options.keep ?? [],
    date_order: source.options.date_order,
    problem: null,
    transcripts: 0,
    without_tutor: 0,
    tutorless: [],
    bad_files: [],
    speakers: [],
    opening: [],
    items: 0,
    findings: [],
    lists: { changes: empty(), doubtful: empty(), replaced_words: empty(), kept_words: empty() },
    changes: [],
    doubtful: [],
    replaced_words: [],
    kept_words: [],
    entries: [],
  };
  const words: WordLists = { replaced_words: new WordList(), kept_words: new WordList() };
  try {
    const { good, problems } = await sortFiles(source, role, signal);
    preview.bad_files = problems.slice(0, MAX_BAD_FILES);
    if (problems.length > 0 && !good.files[role]?.length)
      throw new InputError(problems.length === 1 ? problems[0] : `None of the ${role} can be read.`);
    await readSpeakers(good.files[role] ?? [], source.options, preview, context);
    const building = build(good, { key, ner, isBlocked, models: {} }, watcherFor(preview, words, context));
    let next = await building.next();
    for (; !next.done; next = await building.next()) if ('item' in next.value) preview.items += 1;
    for (const list of ['replaced_words', 'kept_words'] as const) {
      const all = words[list].list();
      preview[list] = all.slice(0, MAX_WORDS);
      preview.lists[list] = { found: all.length, listed: preview[list].length };
    }
    return { ...preview, findings: next.value.findings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = error.message.replace(/ with --tutor SPEAKER\.$/, ' among the speakers.');
    return { ...preview, problem: problem.replace(/ Leave it out of --keep\.$/, ' Untick it.') };
  }
}
