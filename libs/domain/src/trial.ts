import { z } from 'zod';
import { Call } from './call';
import { Conversation, Section } from './conversation';
import { Dismissal } from './dismissal';
import { Marks } from './metric';
import { Miss } from './miss';

/** The stages at which a trial waits for a worker, or is with one. */
export const WorkStage = z.enum(['tutor', 'student', 'judge']);
export type WorkStage = z.infer<typeof WorkStage>;

/** `batched` is a trial whose judge's calls are with a provider's batch API. */
export const Stage = z.enum(['planned', ...WorkStage.options, 'batched', 'scored', 'failed']);
export type Stage = z.infer<typeof Stage>;

export const Failure = z.object({ role: WorkStage, reason: z.string(), raw: z.string().nullable() });
export type Failure = z.infer<typeof Failure>;

export const TrialSummary = z.object({
  id: z.string(),
  /** From 1, in the order of playing. */
  position: z.int(),
  cell: z.int(),
  repeat: z.int(),
  /** The item's position in its dataset. */
  item: z.int(),
  key: z.string(),
  label: z.string(),
  stage: Stage,
  marks: Marks.nullable(),
  failure: Failure.nullable(),
});
export type TrialSummary = z.infer<typeof TrialSummary>;

/** A miss with the trial that it belongs to. */
export const TrialMiss = TrialSummary.pick({ position: true, cell: true, item: true, key: true }).extend({
  ...Miss.shape,
  dismissal: Dismissal.optional(),
});
export type TrialMiss = z.infer<typeof TrialMiss>;

/** One scorer's verdict on a trial, with who made it. */
export const StoredVerdict = z.object({
  scorer: z.string(),
  version: z.int(),
  judge: z.string(),
  /** In the scorer's own shape. */
  verdict: z.unknown(),
});
export type StoredVerdict = z.infer<typeof StoredVerdict>;

export const Trial = TrialSummary.extend({
  /** The item as its task shows it. */
  scene: z.unknown(),
  replay: z.unknown(),
  /** The verdict of the benchmark's own scorer. */
  verdict: z.unknown(),
  conversation: Conversation,
  /** Every scorer's, each also as plain text. */
  verdicts: z.array(StoredVerdict.extend({ added: z.boolean(), sections: z.array(Section) })),
  misses: z.array(Miss),
  /** The scene, the replay and the verdicts as plain text. */
  sections: z.array(Section),
  calls: z.array(Call),
});
export type Trial = z.infer<typeof Trial>;
