import { z } from 'zod';

/** One thing that a teacher opens to label: a transcript, a case or a replay. */
export const LabellingTaskSummary = z.object({
  /** From 1. A replay's is its place in a shuffled order, and says nothing of its cell. */
  position: z.int(),
  title: z.string(),
  /** For the teacher who asks. `closed` needs no more votes. */
  status: z.enum(['open', 'started', 'done', 'closed']),
  note: z.string(),
});
export type LabellingTaskSummary = z.infer<typeof LabellingTaskSummary>;

export const OwnVote = z.strictObject({
  /** Which part of the task it is about: `START:END` for a span of a transcript, and otherwise empty. */
  part: z.string().max(40).default(''),
  /** In the shape of the task's kind. */
  answer: z.unknown(),
  /** A vote counts once it is handed in. Until then it is a draft, which may be incomplete. */
  handed_in: z.boolean().default(false),
  /** Given by the server: a change to a handed-in answer, which stands until the change is handed in too. */
  draft: z.unknown().optional(),
  /** Given by the server. It rises with each save. */
  revision: z.int().optional(),
  /** In a request: the revision that it was written over, or 0 for none. It is refused if a later one differs. */
  replaces: z.int().min(0).optional(),
  /** In a request: how many of the others' answers the teacher has read. An arbiter who missed one is refused. */
  opinions_read: z.int().min(0).optional(),
});
export type OwnVote<Answer = unknown> = Omit<z.infer<typeof OwnVote>, 'answer'> & { answer: Answer };

export const LabellingTask = LabellingTaskSummary.extend({
  kind: z.string(),
  /** What the teacher reads, in the shape of its kind. */
  view: z.unknown(),
  /** The caller's own. */
  votes: z.array(OwnVote),
  next: z.int().nullable(),
});
export type LabellingTask = z.infer<typeof LabellingTask>;

/** A dataset or a run, as something to label. */
export const Collection = z.object({
  /** `NAME@VERSION`, or a run's id. */
  reference: z.string(),
  dataset: z.string(),
  kind: z.string(),
  tasks: z.int(),
  created_at: z.iso.datetime(),
});
export type Collection = z.infer<typeof Collection>;

export const LabellingProgress = z.object({
  /** Tasks with a vote that was handed in. */
  tasks_labelled: z.int(),
  /** The hundred with most votes. A teacher without a key goes by a number. */
  teachers: z.array(z.object({ teacher: z.string(), handed_in: z.int(), drafts: z.int() })),
  counts: z.array(z.object({ title: z.string(), count: z.int() })),
  /** Chance-corrected: 1 is full agreement, and 0 is chance. `n` counts what has two votes or more. */
  agreement: z.array(z.object({ title: z.string(), method: z.string(), value: z.number().nullable(), n: z.int() })),
});
export type LabellingProgress = z.infer<typeof LabellingProgress>;

/** The id of a replay in a file of labels. `task` is its place among the teachers' tasks. */
export const nameReplay = (runId: string, task: number): string => `${runId}-replay-${task}`;
