import { UNLABELLED, type Caveat, type ItemEntry } from '@tutorgauge/domain';
import { z } from 'zod';

export const Gold = z.enum(['scaffolding', 'rigor']);
export type Gold = z.infer<typeof Gold>;

/** Numbers repeat: a screen event is a tutor's turn that bears the number of the next spoken one. */
export const MomentTurn = z.strictObject({
  turn_number: z.int().min(1),
  role: z.enum(['tutor', 'student']),
  text: z.string(),
});
export type MomentTurn = z.infer<typeof MomentTurn>;

const Filled = z.string().regex(/\S/, 'must not be empty');
const Id = Filled.max(500).refine((id) => !id.includes('\0'), 'must not hold a NUL character');
const Count = z.int().nonnegative();

/** One record of `moments.jsonl`, as TutorMoments publishes it. Other top-level keys are no part of it. */
export const Moment = z
  .object({
    id: Id,
    context: z.array(MomentTurn).min(1),
    /** Null only for a moment that was cut from a miss. */
    dimension: Gold.nullable(),
    student: z.strictObject({
      mode: z.literal('oracle'),
      reference: z.string(),
      context: z.string(),
      trait: z.strictObject({
        persona: Filled,
        trait_mode: z.string(),
        generator_model: z.string(),
        generated_at: z.string(),
      }),
    }),
    rubric: z.strictObject({ gold: Gold.nullable(), hint: z.string() }),
    provenance: z.strictObject({
      conv_id: Id,
      cut_turn: Count,
      turn_start: Count,
      turn_end: Count,
      moment_id: z.string().nullable(),
      annotator_id: z.string(),
      chosen_cut_turn: Count,
      cut_votes: z.array(z.strictObject({ cut_turn: Count, votes: Count })),
      cluster_size: Count,
      /** Our addition: the criterion that the real tutor missed just after the cut, and the student's keyed hash. */
      missed: z.strictObject({ metric: Id, student: Id.nullable() }).optional(),
    }),
    /** Our addition to the format: the answer to the problem in hand at the cut. Only judges see it. */
    answer: Filled.optional(),
  })
  .refine((moment) => moment.dimension !== null || moment.provenance.missed, {
    path: ['dimension'],
    error: 'must be "scaffolding" or "rigor"',
  })
  .refine((moment) => moment.dimension === moment.rubric.gold, {
    path: ['rubric', 'gold'],
    error: 'must equal "dimension"',
  });
export type Moment = z.infer<typeof Moment>;

/** The `trait_mode` of a moment that was made from a row of labels, whose gold may be a mere filler. */
export const LABELLED_ROW = 'labelled-row';

export function hasGold(moment: Moment): boolean {
  return moment.dimension !== null && moment.student.trait.trait_mode !== LABELLED_ROW;
}

export const CHOSEN_AS_FAILURES: Caveat = {
  code: 'chosen_as_failures',
  text:
    "These moments were chosen as failures: a tutor missed just there. Rates on them are not a tutor's usual ones, " +
    'and even the same tutor would avoid some by chance. Compare two tutors on them.',
};

export function toItemEntry(moment: Moment): ItemEntry<Moment> {
  const { conv_id, missed } = moment.provenance;
  const entry = { key: moment.id, cluster: conv_id, label: moment.dimension ?? UNLABELLED, item: moment };
  if (!missed) return entry;
  const { student } = missed;
  return { ...entry, cluster: student ?? conv_id, students: student ? [student] : [], transcript: conv_id };
}
