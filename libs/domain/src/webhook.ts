import { z } from 'zod';
import type { Estimate } from './metric';

export const WebhookEvent = z.enum(['run.finished', 'run.paused', 'gate.failed', 'dataset.created']);
export type WebhookEvent = z.infer<typeof WebhookEvent>;

/** A cell's scores as they stood when its run finished. */
export interface FinishedCell {
  tutor: string;
  mode: string;
  scored: number;
  failed: number;
  metrics: Record<string, Omit<Estimate, 'reason'>>;
}

/** One event on its way to one webhook. */
export const Delivery = z.object({
  /** The request's `webhook-id`. */
  id: z.string(),
  type: z.string(),
  /** The run's or the dataset's id. */
  subject_id: z.string(),
  /** The receiver's host. The rest of its address may be a secret. */
  host: z.string(),
  status: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.int(),
  /** Why the last attempt failed. */
  error: z.string().nullable(),
  created_at: z.iso.datetime(),
  next_attempt_at: z.iso.datetime().nullable(),
});
export type Delivery = z.infer<typeof Delivery>;
