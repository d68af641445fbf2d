import { z } from 'zod';
import { Finding } from './dataset';

/** What de-identification found, once for each transcript in which it stands. */
export const Change = z.object({
  transcript: z.string(),
  /** Such as "turn 4". */
  place: z.string(),
  kind: z.string(),
  before: z.string(),
  text: z.string(),
  after: z.string(),
  /** Null for a doubtful span that is kept. */
  replacement: z.string().nullable(),
  /** Why it is doubtful. */
  reason: z.string().nullable(),
  times: z.int(),
});
export type Change = z.infer<typeof Change>;

export const ChangeList = z.enum(['changes', 'doubtful']);
export type ChangeList = z.infer<typeof ChangeList>;

/** What an upload would become. It holds real names, so it is stored sealed and shown to the uploader alone. */
export const Preview = z.object({
  /** The speakers who were named as tutors. */
  tutors: z.array(z.string()),
  /** Why no dataset can be made of it as it stands. */
  problem: z.string().nullable(),
  transcripts: z.int(),
  without_tutor: z.int(),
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

export type FullPreview = Preview & Record<ChangeList, Change[]>;
