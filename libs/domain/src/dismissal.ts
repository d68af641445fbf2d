import { z } from 'zod';

export const DismissalRequest = z.strictObject({ reason: z.string().trim().min(1).max(1000) });

/** A member's word that a miss is a false alarm. It changes the gate's count of misses, and no score. */
export const Dismissal = z.object({
  /** `RUN/POSITION/METRIC`, as the audit log names it. */
  subject: z.string(),
  position: z.int(),
  metric: z.string(),
  reason: z.string(),
  /** As an audit entry's `actor`. */
  dismissed_by: z.string(),
  dismissed_at: z.iso.datetime(),
  /** Set once the miss counts again. The record stays. */
  restored_by: z.string().nullable(),
  restored_at: z.iso.datetime().nullable(),
});
export type Dismissal = z.infer<typeof Dismissal>;

/** With names as in an audit entry's `actor_name`. */
export const NamedDismissal = Dismissal.extend({
  dismissed_by_name: z.string().nullable(),
  restored_by_name: z.string().nullable(),
});
export type NamedDismissal = z.infer<typeof NamedDismissal>;
