import { z } from 'zod';
import { Category } from './categories';

/** `unclear` comes only from imported results, and is a miss. */
export const ActionLabel = z.enum(['scaffolding', 'rigor', 'both', 'neither', 'unclear']);
export type ActionLabel = z.infer<typeof ActionLabel>;

const Texts = z.array(z.string());

/** One shape for every scorer. What a scorer does not give is empty. */
export const Verdict = z.object({
  action_label: ActionLabel,
  over_scaffolding: z.boolean(),
  /** Quotations from the replay. */
  evidence: z.object({ scaffolding: Texts, rigor: Texts, over_scaffolding: Texts }),
  /** The judge's own words. */
  description: z.object({ situation: z.string(), action: z.string(), result: z.string() }),
  /** The passages of `description` that report over-scaffolding. */
  excess: Texts,
  /** What the tutor did, one thing each. A statement that is no move, or was not classified, has no category. */
  statements: z.array(z.object({ text: z.string(), category: Category.nullable() })),
  /** True when the taxonomy was asked for and the judge gave no valid answer to it. */
  unclassified: z.boolean(),
});
export type Verdict = z.infer<typeof Verdict>;

export type Decisions = Record<'scaffolding' | 'rigor' | 'over_scaffolding', boolean>;

/** The verdict on a tutor that did nothing, with `found` in place of its parts. */
export function buildVerdict(found: Partial<Verdict> = {}): Verdict {
  return {
    action_label: 'neither',
    over_scaffolding: false,
    evidence: { scaffolding: [], rigor: [], over_scaffolding: [] },
    description: { situation: '', action: '', result: '' },
    excess: [],
    statements: [],
    unclassified: false,
    ...found,
  };
}

export function actionLabel(scaffolding: boolean, rigor: boolean): ActionLabel {
  if (scaffolding) return rigor ? 'both' : 'scaffolding';
  return rigor ? 'rigor' : 'neither';
}

export function decisions({ action_label, over_scaffolding }: Verdict): Decisions {
  return {
    scaffolding: action_label === 'scaffolding' || action_label === 'both',
    rigor: action_label === 'rigor' || action_label === 'both',
    over_scaffolding,
  };
}
