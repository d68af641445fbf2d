import { z } from 'zod';
import { Section } from './conversation';
import { Estimate } from './metric';

/** In one cell. */
export const MAX_SAMPLE = 2000;

export const SampleRequest = z.strictObject({
  /** How many scored trials each cell's sample is to hold. A sample only grows. */
  size: z.int().min(1).max(MAX_SAMPLE),
  /** The default is every cell. */
  cells: z.array(z.int().min(0)).min(1).max(64).optional(),
});
export type SampleRequest = z.infer<typeof SampleRequest>;

/** Something that a judge decides, as it is put to a teacher. */
export const LabelQuestion = z.object({
  name: z.string(),
  ask: z.string(),
  about: z.string().optional(),
  /** What the judge was shown for it besides the conversation. */
  material: z.array(Section).optional(),
  options: z.array(z.object({ value: z.string(), about: z.string().optional() })),
});
export type LabelQuestion = z.infer<typeof LabelQuestion>;

export const CorrectedMetric = z.object({
  judge: Estimate,
  labels_alone: Estimate,
  /** The teachers' figure, from their labels and the judge's verdicts together. `n` counts the labels. */
  corrected: Estimate,
  /** About how many more labels would give a figure, or narrow its interval by a quarter. Null if none would help. */
  more_labels: z.int().nullable(),
  advice: z.string(),
});
export type CorrectedMetric = z.infer<typeof CorrectedMetric>;

export const CorrectedCell = z.object({
  cell: z.int(),
  drawn: z.int(),
  /** The labels that count: those before the first drawn trial that has none. */
  labelled: z.int(),
  /** The labels after that trial, and its position among the sample's tasks. */
  held_back: z.int(),
  first_open: z.int().nullable(),
  /** The means that a judge decides. */
  metrics: z.record(z.string(), CorrectedMetric),
});
export type CorrectedCell = z.infer<typeof CorrectedCell>;

export function describeSample({ drawn, labelled, held_back, first_open }: Omit<CorrectedCell, 'metrics'>): string {
  const state = `The labels of ${labelled} of the ${drawn} drawn trials count.`;
  if (held_back === 0) return state;
  return `${state} Another ${held_back} will once conversation ${first_open} of the sample, and any other that was skipped, has a label.`;
}
