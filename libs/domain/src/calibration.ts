import { z } from 'zod';
import { Section } from './conversation';
import { Estimate } from './metric';
import { ModelName } from './model';
import { Preset, RubricRequest } from './settings';

export const CalibrationRequest = z.strictObject({
  upload_id: z.string(),
  judge: ModelName,
  preset: Preset.optional(),
  /** The run whose replays were labelled. Its scorer is then the default, and its judge is called as it was there. */
  run_id: z.string().optional(),
  scorer: z.string().optional(),
  /** In place of a scorer. */
  rubric: RubricRequest.optional(),
  concurrency: z.int().min(1).max(256).optional(),
});
export type CalibrationRequest = z.infer<typeof CalibrationRequest>;

export const CalibrationFigure = z.enum(['precision', 'recall', 'f1', 'kappa']);
export type CalibrationFigure = z.infer<typeof CalibrationFigure>;

const Figure = z.number().nullable();
const Interval = Estimate.pick({ low: true, high: true });

export const CalibrationSummary = z.object({
  id: z.string(),
  judge: z.string(),
  scorer: z.string(),
  /** The run whose replays were labelled, if the request named one. */
  run_id: z.string().optional(),
  planned: z.int(),
  scored: z.int(),
  failed: z.int(),
  labels: z.record(
    z.string(),
    z.object({
      n: z.int(),
      /** The labelled rows that the judge could not decide, or found that the criterion does not apply to. */
      left_out: z.int().optional(),
      /** These three are of the better level, and null where there are more than two. */
      precision: Figure,
      recall: Figure,
      f1: Figure,
      /** Missing from a calibration that release 0.1.0 made. */
      macro_f1: Figure.optional(),
      macro_f1_interval: Interval.optional(),
      kappa: Figure,
      intervals: z.record(CalibrationFigure, Interval),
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
      /** Yes, or for a criterion its best level. */
      people: z.boolean(),
      judge: z.boolean(),
      /** For a criterion, the names of the two levels. */
      levels: z.object({ people: z.string(), judge: z.string() }).optional(),
      sections: z.array(Section),
    }),
  ),
});
export type Calibration = z.infer<typeof Calibration>;
