import { z } from 'zod';
import { CallRole, Usage } from './call';

export const Role = z.enum(['annotator', 'viewer', 'member', 'admin']);
export type Role = z.infer<typeof Role>;

export const Permission = z.enum(['enter', 'label', 'read', 'create', 'administer']);
export type Permission = z.infer<typeof Permission>;

export const permissions: Record<Role, Permission[]> = {
  annotator: ['enter', 'label'],
  viewer: ['enter', 'read'],
  member: ['enter', 'label', 'read', 'create'],
  admin: ['enter', 'label', 'read', 'create', 'administer'],
};

export const ProjectLimits = z.strictObject({
  monthly_cap_usd: z.number().nonnegative().nullable(),
  /** Runs, datasets and calibrations are deleted at this age. */
  retention_days: z.int().min(1).max(36_500).nullable(),
});
export type ProjectLimits = z.infer<typeof ProjectLimits>;

export const Project = z.object({ name: z.string(), ...ProjectLimits.shape });
export type Project = z.infer<typeof Project>;

/** What the calls to one model in one role used. */
export const Spending = z.object({
  role: CallRole,
  model: z.string(),
  calls: z.int(),
  tokens: Usage,
  /** Null when any of the calls has no known cost. */
  cost_usd: z.number().nullable(),
  /** What the calls with a known cost come to, and so the least that was spent. */
  known_cost_usd: z.number(),
  /** The calls whose model has no known price, or that reported no usage. */
  unpriced_calls: z.int(),
});
export type Spending = z.infer<typeof Spending>;

export const MonthTotal = z.object({
  month: z.string(),
  calls: z.int(),
  /** The calls with no known cost. */
  unpriced_calls: z.int(),
  /** What counts against the cap. */
  counted_usd: z.number(),
});
export type MonthTotal = z.infer<typeof MonthTotal>;

export function totalCost(parts: { cost_usd: number | null }[]): number | null {
  return parts.reduce<number | null>(
    (sum, part) => (sum === null || part.cost_usd === null ? null : sum + part.cost_usd),
    0,
  );
}

export const AuditEntry = z.object({
  at: z.iso.datetime(),
  /** A person's or a key's id, `local` for the data folder's owner, or `retention`. */
  actor: z.string(),
  /** The person's name and email address, or the key's name. */
  actor_name: z.string().nullable(),
  action: z.string(),
  subject: z.string(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;
