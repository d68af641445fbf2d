import { z } from 'zod';

const Seconds = z.number().nullable();

/** The types of event that TutorMoments has, and that a moment can show. */
export const SCREEN_EVENT_TYPES = ['pause', 'screen_update', 'screen_interaction', 'problem_change', 'other'];

/** Events of an application's log that can hold the answer, so that no replayed tutor or student may be shown them. */
export const WITHHELD_EVENT_TYPES = ['tool_call', 'tool_result', 'notice'];

/** The types of event that a de-identified transcript can hold. An image or an attachment has no content. */
export const EVENT_TYPES = [...SCREEN_EVENT_TYPES, ...WITHHELD_EVENT_TYPES, 'image', 'attachment'];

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
  /** What nobody said, such as screen events and tools' calls. A null `before_turn` means after the last turn. */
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
