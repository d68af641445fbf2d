import { z } from 'zod';
import { WordChoices } from './deidentification';

/** Something that a reader of a result must know, such as "the gold is model-labelled". */
export const Caveat = z.object({ code: z.string(), text: z.string() });
export type Caveat = z.infer<typeof Caveat>;

/** One part of the account that ingestion gives. It is stored in the clear, so it holds no raw identifier. */
export const Finding = z.object({
  title: z.string(),
  figures: z.record(z.string(), z.number().nullable()),
  notes: z.array(z.string()),
});
export type Finding = z.infer<typeof Finding>;

/** What an uploaded file is for. */
export const FileRole = z.enum([
  'moments',
  'manifest',
  'transcripts',
  'annotations',
  'roster',
  'answers',
  'questions',
  'gold',
  'labels',
  'results',
  'conversations',
]);
export type FileRole = z.infer<typeof FileRole>;

/** The work that a model may do while a dataset is built. */
export const BuildStep = z.enum(['review', 'label', 'persona', 'propose', 'draft', 'verify']);
export type BuildStep = z.infer<typeof BuildStep>;

/** The tag that holds the day on which a conversation began, as YYYY-MM-DD in UTC. */
export const DAY_TAG = 'day';

/** A kept field's tag has the last part of its dotted path as its name. */
export const tagOfField = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

export const KeptPath = z
  .string()
  .max(200)
  .regex(/^(?:[^\p{C}]+\.)?\p{L}[\p{L}\p{N} _/-]{0,39}$/u, 'must be a field such as metadata.grade');

export const BuildOptions = z.strictObject({
  /** The speakers who are tutors. These are real names, so options are stored encrypted, like the files. */
  tutors: z.array(z.string().max(200)).max(10_000).optional(),
  /** The fields that become tags, by dotted path. */
  keep: z.array(KeptPath).max(20).optional(),
  /** Overrules the de-identification of transcripts, by word. */
  words: WordChoices.optional(),
  /** Goes on without the files of transcripts, conversations or annotations that cannot be read. */
  skip_bad_files: z.boolean().optional(),
  keep_ids: z.boolean().optional(),
  min_records: z.int().min(2).max(2000).optional(),
  min_days: z.number().min(0).optional(),
  /** How many of each student's latest wrong answers become cases. The published setting is 1. */
  cases_per_student: z.int().min(1).max(100).optional(),
  /** How many of the latest records the `recent_acc` feature covers. */
  recent: z.int().min(1).optional(),
  /** How to read a date such as 01/02/2024. */
  date_order: z.enum(['dmy', 'mdy']).optional(),
  /** The language that the tutor answers in, where the questions do not show it. */
  language: z.string().min(2).max(40).optional(),
});
export type BuildOptions = z.infer<typeof BuildOptions>;

export const Name = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,79}$/u, 'must be 1 to 80 letters, digits, dots, dashes or underscores');

export const Dataset = z.object({
  name: z.string(),
  version: z.int(),
  benchmark: z.string(),
  items: z.int(),
  /** Items by gold label. */
  counts: z.record(z.string(), z.int()),
  content_hash: z.string(),
  provenance: z.record(z.string(), z.unknown()),
  caveats: z.array(Caveat),
  findings: z.array(Finding),
  created_at: z.iso.datetime(),
});
export type Dataset = z.infer<typeof Dataset>;

export const DatasetRequest = z.strictObject({
  name: Name,
  upload_id: z.string(),
  /** What a trial on it is. Without it, the files' roles decide. */
  task: z.string().optional(),
  /** Adds the transcripts to those that the dataset has, and keeps its teachers' votes. */
  add: z.boolean().optional(),
  options: BuildOptions.default({}),
  models: z.partialRecord(BuildStep, z.string()).default({}),
  /** The job fails before it spends more. Asking again with a larger one, or null, pays only for what is unanswered. */
  budget_usd: z.number().nonnegative().nullable().optional(),
  /** The job's result is then an estimate. No model is called, no dataset is made, and the upload stays. */
  dry_run: z.boolean().optional(),
});
export type DatasetRequest = z.infer<typeof DatasetRequest>;

/** Has moments cut from the conversations of a run that missed a criterion. */
export const MissesRequest = DatasetRequest.pick({ name: true, budget_usd: true, dry_run: true }).extend({
  metric: z.string().max(200),
  models: z.strictObject({ persona: z.string().optional() }).default({}),
});
export type MissesRequest = z.infer<typeof MissesRequest>;

export const ItemSummary = z.object({
  position: z.int(),
  key: z.string(),
  cluster: z.string(),
  label: z.string(),
  /** What results can be sliced by, such as a grade. */
  tags: z.record(z.string(), z.string()),
});
export type ItemSummary = z.infer<typeof ItemSummary>;
