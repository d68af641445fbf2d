import * as domain from '@tutorgauge/domain';
import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;
export type Content = Record<string, { schema: Schema }>;
export type Direction = 'input' | 'output';

/** A schema's name in the document is its name in the code, where it has one. */
const NAMES = new Map<unknown, string>(Object.entries(domain).map(([name, value]) => [value, name]));

export const toPascalCase = (words: string): string =>
  words.replace(/(?:^|[^a-z\d]+)([a-z\d])/gi, (_, first: string) => first.toUpperCase());

export function toJsonSchema(schema: z.ZodType, io: Direction): Schema {
  const { $schema, $defs, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      // A later version may add fields to a response.
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (NAMES.has(zodSchema) && (jsonSchema.properties ?? jsonSchema.enum)) jsonSchema.title = NAMES.get(zodSchema);
      // Generators of clients cannot read tuples. Ours are pairs of one type.
      if (jsonSchema.prefixItems) jsonSchema.items = jsonSchema.prefixItems[0];
      delete jsonSchema.prefixItems;
    },
  });
  // The only recursive schema is "any JSON", which an empty schema says as well.
  return JSON.parse(JSON.stringify(rest, (key, value: unknown) => (key === '$ref' ? undefined : value))) as Schema;
}

/** Describes each object and enumeration once, under a name, so that a generated client has one class for it. */
export class NamedSchemas {
  readonly components: Record<string, Schema> = {};
  private readonly namesByContent = new Map<string, string>();

  /** A schema with no name in the code is named after the `place` where it is first used. */
  name(content: Content, place: string, io: Direction): Content {
    const named = Object.entries(content).map(([type, { schema }]) => [
      type,
      { schema: this.refer(schema, place, io) },
    ]);
    return Object.fromEntries(named) as Content;
  }

  private refer(schema: Schema, place: string, io: Direction): Schema {
    const { title, description, default: preset, readOnly, ...shape } = schema;
    const name = title ?? place;
    const inner = (part: unknown, suffix: string): Schema => this.refer(part as Schema, name + suffix, io);
    for (const [key, part] of Object.entries(shape.properties ?? {}))
      shape.properties![key] = inner(part, toPascalCase(key));
    if (typeof shape.items === 'object') shape.items = inner(shape.items, 'Item');
    if (typeof shape.additionalProperties === 'object')
      shape.additionalProperties = inner(shape.additionalProperties, 'Value');
    for (const key of ['anyOf', 'oneOf', 'allOf'] as const) shape[key] &&= shape[key].map((part) => inner(part, ''));

    const isClass = shape.properties ?? shape.enum ?? shape.additionalProperties;
    const described = isClass
      ? { $ref: `#/components/schemas/${this.add(shape, nameMap(shape) ?? name, io, title)}` }
      : shape;
    return { ...described, description, default: preset, readOnly };
  }

  private add(shape: Schema, wanted: string, io: Direction, title: string | undefined): string {
    const content = JSON.stringify([title, shape]);
    const known = this.namesByContent.get(content);
    if (known) return known;
    // What a request may leave out, a response has filled in, so one name can stand for two shapes.
    const base = wanted in this.components && io === 'input' ? `${wanted}Input` : wanted;
    let name = base;
    for (let number = 2; name in this.components; number++) name = `${base}${number}`;
    this.namesByContent.set(content, name);
    this.components[name] = shape;
    return name;
  }
}

/** A map is the same wherever it is used, so it is named after its values: `ScoreMap`, `StringMap`. */
function nameMap({ properties, additionalProperties: values }: Schema): string | undefined {
  if (properties || typeof values !== 'object') return undefined;
  const { $ref, type } = values;
  return `${$ref?.split('/').at(-1) ?? toPascalCase(typeof type === 'string' ? type : 'value')}Map`;
}
