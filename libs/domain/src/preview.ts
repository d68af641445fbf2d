import { z } from 'zod';
import { BuildOptions, FileRole, Finding } from './dataset';
import { WordChoices } from './deidentification';

/** What de-identification found, with one of the places where it stands. */
export const Change = z.object({
  transcript: z.string(),
  /** That transcript's place in the upload, from 1. */
  position: z.int(),
  /** Such as "turn 4". */
  place: z.string(),
  kind: z.string(),
  before: z.string(),
  text: z.string(),
  after: z.string(),
  /** Null when it is kept. */
  replacement: z.string().nullable(),
  /** Why it is doubtful. */
  reason: z.string().nullable(),
  times: z.int(),
});
export type Change = z.infer<typeof Change>;

/** The first two list a span once for each transcript, and the others list a word once for the whole upload. */
export const ChangeList = z.enum(['changes', 'doubtful', 'replaced_words', 'kept_words']);
export type ChangeList = z.infer<typeof ChangeList>;

/** What an upload would become. It holds real names, so it is stored sealed and shown to the uploader alone. */
export const Preview = z.object({
  /** The speakers who were named as tutors. */
  tutors: z.array(z.string()),
  /** The words on which the rules were overruled. */
  words: WordChoices,
  /** Whether the files are transcripts to cut, or conversations to keep whole. */
  role: FileRole.default('transcripts'),
  /** The first hundred fields of the records. `keep` are those that were chosen. */
  fields: z.array(z.string()).default([]),
  keep: z.array(z.string()).default([]),
  date_order: BuildOptions.shape.date_order,
  /** Why no dataset can be made of it as it stands. */
  problem: z.string().nullable(),
  transcripts: z.int(),
  without_tutor: z.int(),
  /** The first fifty of those. */
  tutorless: z.array(z.object({ file: z.string(), transcript: z.string(), speakers: z.array(z.string()) })),
  /** What is wrong with each file that is left out, up to a thousand. Confirm with `skip_bad_files`. */
  bad_files: z.array(z.string()),
  /** The thousand who are in most transcripts. */
  speakers: z.array(z.object({ name: z.string(), tutor: z.boolean(), turns: z.int(), first_words: z.string() })),
  /** The start of the first transcript, de-identified. */
  opening: z.array(z.object({ turn_number: z.int(), role: z.enum(['tutor', 'student']), text: z.string() })),
  items: z.int(),
  findings: z.array(Finding),
  /** How long each list is, and how much of it can be read. */
  lists: z.record(ChangeList, z.object({ found: z.int(), listed: z.int() })),
});
export type Preview = z.infer<typeof Preview>;

export const PreviewEntry = z.object({
  position: z.int(),
  transcript: z.string(),
  turns: z.int(),
  changes: z.int(),
  doubtful: z.int(),
});
export type PreviewEntry = z.infer<typeof PreviewEntry>;

const MarkedText = z.object({
  text: z.string(),
  /** What is replaced, and what stays though it looks personal. Offsets count UTF-16 code units. */
  spans: z.array(Change.pick({ kind: true, replacement: true, reason: true }).extend({ start: z.int(), end: z.int() })),
});
export type MarkedText = z.infer<typeof MarkedText>;

/** One transcript as it was uploaded, with its events and teachers' notes. */
export const PreviewTranscript = PreviewEntry.extend({
  rows: z.array(MarkedText.extend({ place: z.string(), speaker: MarkedText.nullable() })),
});
export type PreviewTranscript = z.infer<typeof PreviewTranscript>;

export type FullPreview = Preview & Record<ChangeList, Change[]> & { entries: PreviewEntry[] };
