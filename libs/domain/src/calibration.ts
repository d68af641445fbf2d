import { z } from 'zod';
import { Section } from './conversation';
import { Estimate } from './metric';
import { ModelName } from './model';

export const CalibrationRequest = z.strictObject({
  upload_id: z.string(),
  judge: ModelName,
  scorer: z.string().optional(),
  concurrency: z.int().min(1).max(256).optional(),
});
export type CalibrationRequest = z.infer<typeof CalibrationRequest>;

export const CalibrationFigure = z.enum(['precision', 'recall', 'f1', 'kappa']);
export type CalibrationFigure = z.infer<typeof CalibrationFigure>;

const Figure = z.number().nullable();

export const CalibrationSummary = z.object({
  id: z.string(),
  judge: z.string(),
  scorer: z.string(),
  planned: z.int(),
  scored: z.int(),
  failed: z.int(),
  labels: z.record(
    z.string(),
    z.object({
      n: z.int(),
      precision: Figure,
      recall: Figure,
      f1: Figure,
      kappa: Figure,
      intervals: z.record(CalibrationFigure, Estimate.pick({ low: true, high: true })),
    }),
  ),
  created_at: z.iso.datetime(),
});
export type CalibrationSummary = z.infer<typeof CalibrationSummary>;

/** A judge measured against people's labels. */
export const Calibration = CalibrationSummary.extend({
  failures: z.array(z.object({ reason: z.string(), count: z.int() })),
  disagreement_count: z.int(),
  /** The first thousand. */
  disagreements: z.array(
    z.object({
      key: z.string(),
      label: z.string(),
      people: z.boolean(),
      judge: z.boolean(),
      sections: z.array(Section),
    }),
  ),
});
export type Calibration = z.infer<typeof Calibration>;
