import { z } from 'zod';

export const MomentsSettings = z.strictObject({ max_turns: z.int().min(1).max(99).optional() });

export const LongtermSettings = z.strictObject({
  history: z.int().min(0).max(2000).optional(),
  related_only: z.boolean().optional(),
  features: z.boolean().optional(),
  preset: z.literal('paper').optional(),
});

/** The settings of every task, as a request gives them. A run keeps its own task's, as part of its identity. */
export const Settings = z.strictObject({ ...MomentsSettings.shape, ...LongtermSettings.shape });
export type Settings = z.infer<typeof Settings>;

/** The options of every scorer, as a request gives them. A scorer keeps its own, and ignores the rest. */
export const ScorerOptions = z.strictObject({ taxonomy: z.boolean().optional() });
export type ScorerOptions = z.infer<typeof ScorerOptions>;

/** A way to prompt the tutor. `prompt` is the whole text, so a stored run does not depend on a file. */
export const Mode = z.object({ name: z.string(), prompt: z.string() });
export type Mode = z.infer<typeof Mode>;
