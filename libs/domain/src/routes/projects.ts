import { z } from 'zod';
import { AuditEntry, MonthTotal, Permission, Project, ProjectLimits, Role, Spending } from '../project';
import { Delivery } from '../webhook';
import { defineRoutes, createPageSchema, PageQuery } from './route';

export const projectRoutes = defineRoutes({
  whoAmI: {
    method: 'GET',
    path: '/v1/me',
    summary: "Show the caller's project and role.",
    needs: 'enter',
    response: z.object({
      project: z.string(),
      actor: z.string(),
      /** The person's name, or the key's. */
      name: z.string().nullable(),
      kind: z.enum(['person', 'key', 'local']),
      role: Role,
      permissions: z.array(Permission),
      /** Every project that the caller belongs to. */
      projects: z.array(z.string()),
    }),
  },
  getCatalog: {
    method: 'GET',
    path: '/v1/catalog',
    summary: 'List the names that a run may use.',
    needs: 'read',
    response: z.object({
      models: z.array(z.string()),
      /** For each model that has `vars`, their patterns by name. */
      vars: z.record(z.string(), z.record(z.string(), z.string())),
      /** Whether any `provider/name` is allowed too. */
      any_model: z.boolean(),
      student: z.string().nullable(),
      judge: z.string().nullable(),
      rubrics: z.array(z.string()),
      benchmarks: z.array(
        z.object({
          name: z.string(),
          bundled: z.array(z.string()),
          modes: z.array(z.string()),
          scorers: z.array(z.string()),
          tutors: z.array(z.string()),
          students: z.array(z.string()),
          behaviours: z.array(z.string()),
        }),
      ),
    }),
  },
  listProjects: {
    method: 'GET',
    path: '/v1/projects',
    summary: "List the projects that the caller may see: a key's own, or a person's.",
    needs: 'read',
    query: PageQuery,
    response: createPageSchema(Project),
  },
  setProject: {
    method: 'PATCH',
    path: '/v1/projects/{name}',
    summary: "Set a project's monthly cap and retention period. Null removes a limit.",
    needs: 'administer',
    body: ProjectLimits.partial(),
    response: Project,
    audit: { action: 'project.set', subject: 'params.name' },
  },
  getUsage: {
    method: 'GET',
    path: '/v1/projects/{name}/usage',
    summary: "Show a month's calls, tokens and cost by model. Months are in UTC.",
    needs: 'read',
    query: z.strictObject({
      month: z
        .string()
        .regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-09')
        .optional(),
    }),
    response: Project.extend({
      month: z.string(),
      cost_usd: z.number().nullable(),
      spending: z.array(Spending),
      /** Every month with a call, newest first. */
      months: z.array(MonthTotal),
    }),
  },
  listAudit: {
    method: 'GET',
    path: '/v1/projects/{name}/audit',
    summary: 'List who created, exported or deleted what, newest first.',
    needs: 'administer',
    query: PageQuery,
    response: createPageSchema(AuditEntry),
  },
  listDeliveries: {
    method: 'GET',
    path: '/v1/projects/{name}/deliveries',
    summary: "List the project's events that webhooks were sent or are still to be sent, newest first.",
    needs: 'administer',
    query: PageQuery,
    response: createPageSchema(Delivery),
  },
});
