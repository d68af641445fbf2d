import { FileRole, Problem, Progress, routes, type Route } from '@tutorgauge/domain';
import { VERSION } from '@tutorgauge/service';
import { z } from 'zod';
import { rolesWith } from '../access/roles.guard';

const DESCRIPTION = 'Measures whether an AI tutor teaches well. Every error is a problem document (RFC 9457).';
const BINARY = { type: 'string', format: 'binary' };

function toJsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.JSONSchema {
  const { $schema, $defs, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    // A later version may add fields to a response.
    override: ({ jsonSchema }) =>
      void (io === 'output' && jsonSchema.additionalProperties === false && delete jsonSchema.additionalProperties),
  });
  // The only recursive schema is "any JSON", which an empty schema says as well.
  return JSON.parse(JSON.stringify(rest, (key, value: unknown) => (key === '$ref' ? undefined : value))) as typeof rest;
}

function describeParameters({ path, query, status }: Route): object[] {
  const { properties = {}, required = [] } = query ? toJsonSchema(query, 'input') : {};
  const idempotency = {
    name: 'Idempotency-Key',
    in: 'header',
    description: 'For a day, a request with the same key gets the first response again, and creates nothing.',
    schema: { type: 'string', maxLength: 255 },
  };
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    ...(status ? [idempotency] : []),
  ];
}

function describeContent(part: NonNullable<Route['body']> | Route['response'], io: 'input' | 'output'): object {
  if (part === 'zip') return { 'application/zip': { schema: BINARY } };
  if (part === 'html') return { 'text/html': { schema: { type: 'string' } } };
  if (part === 'rows') return { 'text/csv': { schema: BINARY }, 'application/jsonl': { schema: BINARY } };
  if (part === 'events') return { 'text/event-stream': { schema: toJsonSchema(Progress, io) } };
  if (part !== 'files') return { 'application/json': { schema: toJsonSchema(part, io) } };
  const properties = Object.fromEntries(FileRole.options.map((role) => [role, { type: 'array', items: BINARY }]));
  return { 'multipart/form-data': { schema: { type: 'object', properties } } };
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, route] of Object.entries<Route>(routes)) {
    (paths[route.path] ??= {})[route.method.toLowerCase()] = {
      operationId,
      tags: [route.path.split('/')[2]],
      summary: route.summary,
      description: `Roles: ${rolesWith(route.needs).join(', ')}.`,
      parameters: describeParameters(route),
      requestBody: route.body && { required: true, content: describeContent(route.body, 'input') },
      responses: {
        [route.status ?? 200]: { description: 'Success.', content: describeContent(route.response, 'output') },
        default: { $ref: '#/components/responses/Problem' },
      },
    };
  }
  const problem = {
    description: 'The cause, and the remedy.',
    content: { 'application/problem+json': { schema: toJsonSchema(Problem, 'output') } },
  };
  return {
    openapi: '3.1.0',
    info: {
      title: 'Tutorgauge',
      version: VERSION,
      description: DESCRIPTION,
      license: { name: 'Apache-2.0', identifier: 'Apache-2.0' },
    },
    security: [{ key: [] }],
    paths,
    components: { securitySchemes: { key: { type: 'http', scheme: 'bearer' } }, responses: { Problem: problem } },
  };
}
