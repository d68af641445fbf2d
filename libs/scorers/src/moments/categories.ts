import { z } from 'zod';

export const TAXONOMY_VERSION = 'lm_extended_v1';

export const Category = z.enum(['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J', 'K', 'L', 'M']);
export type Category = z.infer<typeof Category>;

export type Orientation = 'scaffolding' | 'rigor' | 'neutral';

/** TutorMoments' 13 kinds of move. `human` is the published percentage for human tutors, over 514 moments. */
export const CATEGORIES: Record<Category, { name: string; orientation: Orientation; human: number }> = {
  A: { name: 'Guiding questions', orientation: 'scaffolding', human: 10.18 },
  B: { name: 'Breaking into steps', orientation: 'scaffolding', human: 2.01 },
  C: { name: 'Explaining or co-solving', orientation: 'scaffolding', human: 17.69 },
  D: { name: 'Other representations', orientation: 'scaffolding', human: 5.96 },
  E: { name: 'Hints and reminders', orientation: 'scaffolding', human: 6.94 },
  F: { name: 'Supplying answers or steps', orientation: 'scaffolding', human: 11.43 },
  G: { name: 'Asking for reasons', orientation: 'rigor', human: 6.12 },
  H: { name: 'Withdrawing support', orientation: 'rigor', human: 3.37 },
  I: { name: 'Raising the challenge', orientation: 'rigor', human: 1.13 },
  J: { name: 'Prompting self-assessment', orientation: 'rigor', human: 3.05 },
  K: { name: 'Affirming and checking in', orientation: 'neutral', human: 12.47 },
  L: { name: 'Moving on', orientation: 'neutral', human: 7.0 },
  M: { name: 'Other', orientation: 'neutral', human: 12.65 },
};
