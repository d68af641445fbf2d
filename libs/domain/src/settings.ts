import { z } from 'zod';
import { Name } from './dataset';

export const MAX_BEHAVIOUR_LENGTH = 10_000;

/** A way for the simulated student to press the tutor: a bundled one by its name, or the user's own with its text. */
export const Behaviour = z.union([
  z.string().max(80),
  z.strictObject({
    name: Name,
    prompt: z
      .string()
      .regex(/\S/, 'must not be empty')
      .max(MAX_BEHAVIOUR_LENGTH, `must have at most ${MAX_BEHAVIOUR_LENGTH} characters`),
  }),
]);
export type Behaviour = z.infer<typeof Behaviour>;

/** `paper` sets what the benchmark's authors set: a task's settings, and the parameters of the models that they ran. */
export const Preset = z.literal('paper');

export const MomentsSettings = z.strictObject({
  preset: Preset.optional(),
  max_turns: z.int().min(1).max(99).optional(),
  behaviour: Behaviour.optional(),
});

export const LongtermSettings = z.strictObject({
  history: z.int().min(0).max(2000).optional(),
  related_only: z.boolean().optional(),
  features: z.boolean().optional(),
  preset: Preset.optional(),
  /** Asks in a chat, as a child would, and not for JSON. It is the default when a tutor sets `session`. */
  plain_turns: z.boolean().optional(),
});

/** The settings of every task, as a request gives them. A run keeps its own task's, as part of its identity. */
export const Settings = z.strictObject({ ...MomentsSettings.shape, ...LongtermSettings.shape });
export type Settings = z.infer<typeof Settings>;

/** A setting's value as a reader is shown it: one that holds a text goes by its name. */
export function formatSetting(value: Settings[keyof Settings]): string {
  return typeof value === 'object' ? value.name : String(value);
}

/** The options of every scorer, as a request gives them. A scorer keeps its own, and ignores the rest. */
export const ScorerOptions = z.strictObject({ taxonomy: z.boolean().optional() });
export type ScorerOptions = z.infer<typeof ScorerOptions>;

/** A way to prompt the tutor. `prompt` is the whole text, so a stored run does not depend on a file. */
export const Mode = z.object({ name: z.string(), prompt: z.string() });
export type Mode = z.infer<typeof Mode>;

export const MAX_RUBRIC_CHARACTERS = 50_000;

/** A bundled rubric's name, or a rubric's YAML text. */
export const RubricRequest = z.string().max(MAX_RUBRIC_CHARACTERS);
