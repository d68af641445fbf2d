import { z } from 'zod';

/** The options of a run that its benchmark interprets. All of them are part of the run's identity. */
export const Settings = z.strictObject({
  max_turns: z.int().min(1).max(99).optional(),
  taxonomy: z.boolean().optional(),
  history: z.int().min(0).max(2000).optional(),
  related_only: z.boolean().optional(),
  features: z.boolean().optional(),
  preset: z.literal('paper').optional(),
});
export type Settings = z.infer<typeof Settings>;

/** A way to prompt the tutor. `prompt` is the whole text, so a stored run does not depend on a file. */
export const Mode = z.object({ name: z.string(), prompt: z.string() });
export type Mode = z.infer<typeof Mode>;
