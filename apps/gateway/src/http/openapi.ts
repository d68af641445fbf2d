import { FileRole, Problem, Progress, routes, type Route } from '@tutorgauge/domain';
import { VERSION } from '@tutorgauge/service';
import { rolesWith } from '../access/roles.guard';
import { NamedSchemas, toJsonSchema, toPascalCase, type Content, type Direction } from './openapi-schemas';

const DESCRIPTION = 'Measures whether an AI tutor teaches well. Every error is a problem document (RFC 9457).';
const TEXT = { type: 'string' } as const;
const BINARY = { type: 'string', format: 'binary' } as const;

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

function describeContent(part: NonNullable<Route['body']> | Route['response'], io: Direction): Content {
  if (part === 'zip') return { 'application/zip': { schema: BINARY } };
  if (part === 'html') return { 'text/html': { schema: TEXT } };
  if (part === 'rows') return { 'text/csv': { schema: TEXT }, 'application/jsonl': { schema: TEXT } };
  if (part === 'events') return { 'text/event-stream': { schema: toJsonSchema(Progress, io) } };
  if (part !== 'files') return { 'application/json': { schema: toJsonSchema(part, io) } };
  const properties = Object.fromEntries(
    FileRole.options.map((role) => [role, { type: 'array', items: BINARY } as const]),
  );
  return { 'multipart/form-data': { schema: { type: 'object', properties } } };
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  const schemas = new NamedSchemas();
  const operations = Object.entries<Route>(routes);
  const describeResponse = (id: string, { response }: Route): Content =>
    schemas.name(describeContent(response, 'output'), `${toPascalCase(id)}Response`, 'output');
  // What can be read is described first, so that it gets the plain names.
  for (const [id, route] of operations) if (route.method === 'GET') describeResponse(id, route);
  for (const [operationId, route] of operations) {
    const body = route.body && describeContent(route.body, 'input');
    (paths[route.path] ??= {})[route.method.toLowerCase()] = {
      operationId,
      tags: [route.path.split('/')[2]],
      summary: route.summary,
      description: `Roles: ${rolesWith(route.needs).join(', ')}.`,
      parameters: describeParameters(route),
      requestBody: body && { required: true, content: schemas.name(body, `${toPascalCase(operationId)}Body`, 'input') },
      responses: {
        [route.status ?? 200]: { description: 'Success.', content: describeResponse(operationId, route) },
        default: { $ref: '#/components/responses/Problem' },
      },
    };
  }
  const problem = {
    description: 'The cause, and the remedy.',
    content: schemas.name(
      { 'application/problem+json': { schema: toJsonSchema(Problem, 'output') } },
      'Problem',
      'output',
    ),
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
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: { Problem: problem },
      schemas: schemas.components,
    },
  };
}
