import { z } from 'zod';

export const ConversationTurn = z.object({
  /** As a reader sees it. An event has the number of the turn that follows it. */
  number: z.int(),
  /** An event is what nobody said: a change on the screen, a pause, a question that was set. */
  role: z.enum(['tutor', 'student', 'event']),
  text: z.string(),
  /** Whether it belongs to the part under judgement. The rest is context. */
  judged: z.boolean(),
});
export type ConversationTurn = z.infer<typeof ConversationTurn>;

/** A trial of any task, in the one shape that any scorer and any view can read. It names no tutor and no gold label. */
export const Conversation = z.object({
  /** What the tutor knew of the student and the lesson. It may be empty. */
  background: z.string(),
  turns: z.array(ConversationTurn),
  /** The answer to the problem at hand, where it is known. Only judges see it. */
  answer: z.string().nullable(),
});
export type Conversation = z.infer<typeof Conversation>;

/** Part of a trial, as plain text. */
export const Section = z.object({ title: z.string(), lines: z.array(z.string()) });
export type Section = z.infer<typeof Section>;
