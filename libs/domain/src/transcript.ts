import { z } from 'zod';

const Seconds = z.number().nullable();

/** The types of event that a de-identified transcript can hold. */
export const SCREEN_EVENT_TYPES = ['pause', 'screen_update', 'screen_interaction', 'problem_change', 'other'];

/** A whole tutoring session, in the shape of TutorMoments' `transcripts` rows. */
export const Transcript = z.object({
  transcript_id: z.string(),
  turns: z.array(
    z.object({
      turn_number: z.int(),
      role: z.enum(['Tutor', 'Student']),
      /** The speaker's label in the source, where it says more than the role. */
      speaker: z.string().optional(),
      text: z.string(),
      start_seconds: Seconds,
      end_seconds: Seconds,
    }),
  ),
  /** Screen events and pauses. A null `before_turn` means after the last turn. */
  enrichments: z.array(
    z.object({
      type: z.string(),
      before_turn: z.int().nullable(),
      label: z.string().nullable(),
      content: z.string().nullable(),
      start_seconds: Seconds,
      end_seconds: Seconds,
    }),
  ),
  session: z.object({
    session_id: z.string().nullable(),
    tutor_id: z.string().nullable(),
    student_id: z.string().nullable(),
    primary_language: z.string().nullable(),
  }),
});
export type Transcript = z.infer<typeof Transcript>;
