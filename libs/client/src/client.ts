import {
  describeCauses,
  findConnectionRemedy,
  Problem,
  routes,
  type FileRole,
  type Job,
  type Page,
  type RouteParams,
  type Progress,
  type RouteResponse,
  type Route,
  type Routes,
} from '@tutorgauge/domain';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { z } from 'zod';

/** The server refused a request. `problem.detail` says why. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** The server could not be reached, or hung up. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
}

export interface ClientOptions {
  url: string;
  key?: string;
  /** Sent with every request. */
  headers?: Record<string, string>;
}

export interface UploadFile {
  role: FileRole;
  name: string;
  content: Blob;
}

type BodyArgument<R> = R extends { body: 'files' }
  ? { body: UploadFile[] }
  : R extends { body: z.ZodType }
    ? { body: z.input<R['body']> }
    : unknown;
type QueryArgument<R> = R extends { query: z.ZodType } ? { query?: z.input<R['query']> } : unknown;

/** The route's path parameters by name, with its `body` and `query`. */
export type RequestOf<R extends Route> = RouteParams<R> &
  BodyArgument<R> &
  QueryArgument<R> & { signal?: AbortSignal; idempotencyKey?: string };

export type ResultOf<R extends Route> = R['response'] extends 'zip' | 'html' | 'rows'
  ? Response
  : R['response'] extends 'events'
    ? AsyncIterable<Progress>
    : RouteResponse<R>;

/** A method for each operation of the API. */
export type Client = {
  [Name in keyof Routes]: (
    ...request: object extends RequestOf<Routes[Name]> ? [RequestOf<Routes[Name]>?] : [RequestOf<Routes[Name]>]
  ) => Promise<ResultOf<Routes[Name]>>;
};

interface AnyRequest extends Record<string, unknown> {
  query?: Record<string, string | number | undefined>;
  signal?: AbortSignal;
  idempotencyKey?: string;
}

const MAX_WAITS_FOR_RATE_LIMIT = 3;

export function createClient(options: ClientOptions): Client {
  const operations = Object.entries(routes).map(([name, route]) => [
    name,
    (request: AnyRequest = {}) => perform(options, route, request),
  ]);
  return Object.fromEntries(operations) as Client;
}

async function perform(options: ClientOptions, route: Route, request: AnyRequest): Promise<unknown> {
  const broken = (cause: unknown): never => {
    request.signal?.throwIfAborted();
    const remedy = findConnectionRemedy(describeCauses(cause)) ?? 'Check the address, and that it is running.';
    throw new ConnectionError(`Cannot reach the server at ${options.url}. ${remedy}`, { cause });
  };
  let response = await send(options, route, request).catch(broken);
  for (let waits = 0; response.status === 429 && waits < MAX_WAITS_FOR_RATE_LIMIT; waits++) {
    await pause(Math.min(Number(response.headers.get('retry-after')) || 1, 60) * 1000);
    response = await send(options, route, request).catch(broken);
  }
  if (!response.ok) throw new ApiError(await readProblem(response));
  if (route.response === 'zip' || route.response === 'html' || route.response === 'rows') return response;
  if (route.response === 'events') return events(response, broken);
  return response.json().catch(broken);
}

function send({ url, key, headers }: ClientOptions, route: Route, request: AnyRequest): Promise<Response> {
  const path = route.path.replace(/\{(\w+)\}/g, (_, place: string) => encodeURIComponent(String(request[place])));
  const query = Object.entries(request.query ?? {}).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const search =
    query.length > 0 ? `?${new URLSearchParams(Object.fromEntries(query) as Record<string, string>).toString()}` : '';
  const isJson = route.body !== undefined && route.body !== 'files';
  return fetch(url.replace(/\/$/, '') + path + search, {
    method: route.method,
    headers: {
      ...headers,
      ...(key && { authorization: `Bearer ${key}` }),
      ...(request.idempotencyKey && { 'idempotency-key': request.idempotencyKey }),
      ...(isJson && { 'content-type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(request.body) : route.body && toFormData(request.body as UploadFile[]),
    signal: request.signal,
    // Redirects are refused because, to be able to follow one, fetch keeps a copy of the whole upload in memory.
    redirect: 'error',
  });
}

function toFormData(files: UploadFile[]): FormData {
  const form = new FormData();
  for (const { role, name, content } of files) form.append(role, content, name);
  return form;
}

/** Reads an error response as a problem document. A proxy's error page is not one, so one is made from its status. */
async function readProblem(response: Response): Promise<Problem> {
  const { status, statusText: title } = response;
  const parsed = Problem.safeParse(await response.json().catch(() => null));
  return (
    parsed.data ?? {
      type: 'about:blank',
      title,
      status,
      detail: `The server answered ${status} ${title}.`,
      request_id: '',
    }
  );
}

async function* events(response: Response, broken: (cause: unknown) => never): AsyncGenerator<Progress> {
  const reader = response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (let next = await reader.read().catch(broken); !next.done; next = await reader.read().catch(broken))
      yield JSON.parse(next.value.data) as Progress;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

const pause = (ms: number): Promise<void> => new Promise((resume) => setTimeout(resume, ms));

/** Waits until a job is complete or has failed. */
export async function awaitJob(client: Client, started: Job, signal?: AbortSignal): Promise<Job> {
  let job = started;
  for (let wait = 25; job.status === 'running'; wait = Math.min(wait * 1.3, 1000)) {
    await pause(wait);
    job = await client.getJob({ id: job.id, signal });
  }
  return job;
}

/** Every item of a paged list. */
export async function* eachOf<T>(page: (cursor: string | undefined) => Promise<Page<T>>): AsyncGenerator<T> {
  let cursor: string | undefined;
  do {
    const { items, next_cursor } = await page(cursor);
    yield* items;
    cursor = next_cursor ?? undefined;
  } while (cursor !== undefined);
}

export async function allOf<T>(page: (cursor: string | undefined) => Promise<Page<T>>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of eachOf(page)) all.push(item);
  return all;
}
