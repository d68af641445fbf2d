import { z } from 'zod';
import type { Permission } from '../project';

/** Where a value stands in a request or its response, such as `params.id`. */
export type FieldPath = `${'params' | 'query' | 'body' | 'response'}.${string}`;

/** One operation of the HTTP API. The gateway, the client and the OpenAPI document are all made from these. */
export interface Route<Field = FieldPath> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** With `{name}` places. */
  path: string;
  summary: string;
  needs: Permission;
  query?: z.ZodObject;
  /** `files` is multipart/form-data, with each file's role as its field name. */
  body?: z.ZodType | 'files';
  /** `zip`, `html` and `rows` (CSV or JSON Lines) are files. `events` is server-sent events, each a run's progress. */
  response: z.ZodType | 'zip' | 'html' | 'rows' | 'events';
  /** 200 unless set. 201 and 202 create something, and honour `Idempotency-Key`. */
  status?: 201 | 202;
  /** The entry that a successful request adds to the audit log. */
  audit?: { action: string; subject: Field };
  /** The ids that a successful request adds to its log line. Never a name, which may be personal. */
  log?: { run_id?: Field; job_id?: Field };
}

type PathParamNames<Path> = Path extends `${string}{${infer Place}}${infer Rest}`
  ? Place | PathParamNames<Rest>
  : never;
export type RouteParams<R extends Route> = Record<PathParamNames<R['path']>, string>;
export type RouteResponse<R extends Route> = R['response'] extends z.ZodType ? z.output<R['response']> : never;

type TextKeys<T> = { [Key in keyof T & string]: T[Key] extends string ? Key : never }[keyof T & string];
type SchemaFields<R, Part extends string> =
  R extends Record<Part, infer Schema extends z.ZodType> ? `${Part}.${TextKeys<z.output<Schema>>}` : never;
/** The fields of a route that always hold text. */
type TextFields<R> =
  | (R extends { path: infer Path } ? `params.${PathParamNames<Path>}` : never)
  | SchemaFields<R, 'query'>
  | SchemaFields<R, 'body'>
  | SchemaFields<R, 'response'>;

/** Has the compiler check that each route's `audit` and `log` name fields which that route has. */
export function defineRoutes<const Table extends { [Name in keyof Table]: Route<TextFields<Table[Name]>> }>(
  table: Table,
): Table {
  return table;
}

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

export function createPageSchema<T extends z.ZodType>(item: T): z.ZodType<Page<z.output<T>>> {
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
