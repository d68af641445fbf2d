import { z } from 'zod';
import type { Permission } from '../project';

/** One operation of the HTTP API. The gateway, the client and the OpenAPI document are all made from these. */
export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** With `{name}` places. */
  path: string;
  summary: string;
  needs: Permission;
  query?: z.ZodObject;
  /** `files` is multipart/form-data, with each file's role as its field name. */
  body?: z.ZodType | 'files';
  /** `zip` and `html` are files. `events` is server-sent events, each a run's progress. */
  response: z.ZodType | 'zip' | 'html' | 'events';
  /** 200 unless set. 201 and 202 create something, and honour `Idempotency-Key`. */
  status?: 201 | 202;
  /** The action's name in the audit log. */
  audit?: string;
}

type Places<Path> = Path extends `${string}{${infer Place}}${infer Rest}` ? Place | Places<Rest> : never;
export type ParamsOf<R extends Route> = Record<Places<R['path']>, string>;
export type ResponseOf<R extends Route> = R['response'] extends z.ZodType ? z.output<R['response']> : never;

/** A whole number in a query string. */
export const QueryInt = z.coerce.number<number>().int().min(0).max(2_000_000_000);

export const PageQuery = z.strictObject({
  /** The `next_cursor` of the page before. */
  cursor: z
    .string()
    .regex(/^\d{1,9}$/, 'is not a cursor of this list')
    .optional(),
  limit: QueryInt.min(1).max(500).default(50),
});
export type PageQuery = z.infer<typeof PageQuery>;

export interface Page<T> {
  items: T[];
  next_cursor: string | null;
}

export function pageOf<T extends z.ZodType>(item: T): z.ZodType<Page<z.output<T>>> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

/** RFC 9457. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  request_id: z.string(),
});
export type Problem = z.infer<typeof Problem>;
