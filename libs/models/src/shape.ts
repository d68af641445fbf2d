import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;
export type Dialect = 'chat' | 'gemini' | 'messages';

export interface Shape {
  /** For the provider to enforce. Absent when no strict mode can express the schema. */
  strict?: Record<string, unknown>;
  /** Added to the end of the prompt when the provider does not enforce a schema. */
  instruction: string;
}

const STRUCTURE = ['type', 'enum', 'const', 'description', '$ref'];
const LIMITS = ['minimum', 'maximum', 'minItems', 'maxItems'];
const ENFORCED: Record<Dialect, string[]> = {
  chat: [...STRUCTURE, ...LIMITS],
  gemini: [...STRUCTURE, ...LIMITS],
  messages: STRUCTURE,
};
const WIDEST_ENUM = 20;

class UnsupportedSchemaError extends Error {}

/** Keeps the keywords that strict mode accepts. Other limits move to the description, and the caller validates them. */
function reduce(node: unknown, dialect: Dialect): Record<string, unknown> {
  const { $schema, $defs, properties, required, additionalProperties, propertyNames, items, anyOf, oneOf, ...rest } =
    node as Schema;
  const each = (schemas: Record<string, unknown>): object =>
    Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, reduce(schema, dialect)]));
  const variants = anyOf ?? oneOf;
  if (rest.prefixItems || !(rest.type || rest.enum || rest.$ref || variants)) throw new UnsupportedSchemaError();

  const { minimum = -Infinity, maximum = Infinity } = rest;
  if (rest.type === 'integer' && maximum - minimum < WIDEST_ENUM && Number.isInteger(minimum) && !rest.multipleOf) {
    rest.enum = Array.from({ length: maximum - minimum + 1 }, (_, step) => minimum + step);
  }
  const values = rest.enum ?? [rest.const];
  // Gemini takes only enums of strings. The caller's validation catches a number within a gap.
  if (dialect === 'gemini' && values.every((value) => typeof value === 'number')) {
    const type = values.every(Number.isInteger) ? 'integer' : 'number';
    Object.assign(rest, { type, minimum: Math.min(...values), maximum: Math.max(...values) });
    delete rest.enum;
    delete rest.const;
  }
  // zod gives every integer the bounds of a safe one.
  if (rest.enum || minimum === Number.MIN_SAFE_INTEGER) delete rest.minimum;
  if (rest.enum || maximum === Number.MAX_SAFE_INTEGER) delete rest.maximum;
  delete rest.default;

  const keywords = Object.entries(rest);
  const strict = Object.fromEntries(keywords.filter(([name]) => ENFORCED[dialect].includes(name)));
  const limits = keywords.filter(([name]) => !ENFORCED[dialect].includes(name));
  if (limits.length)
    strict['description'] = `${rest.description ?? ''}\n${JSON.stringify(Object.fromEntries(limits))}`.trim();
  if ($defs) strict['$defs'] = each($defs);
  if (variants) strict['anyOf'] = variants.map((variant) => reduce(variant, dialect));
  if (items) strict['items'] = reduce(items, dialect);
  if (rest.type !== 'object') return strict;

  // A record over an enum lists its keys as required. Strict mode wants every key named, and all of them required.
  const fields = properties ?? (required && Object.fromEntries(required.map((name) => [name, additionalProperties])));
  if (!fields) throw new UnsupportedSchemaError();
  return { ...strict, properties: each(fields), required: Object.keys(fields), additionalProperties: false };
}

function describe(schema: z.ZodType, dialect: Dialect): Shape {
  const { $schema, ...whole } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const instruction = `\n\nAnswer with JSON alone, valid under this JSON Schema:\n${JSON.stringify(whole)}`;
  try {
    return whole.type === 'object' ? { instruction, strict: reduce(whole, dialect) } : { instruction };
  } catch (error) {
    if (error instanceof UnsupportedSchemaError) return { instruction };
    throw error;
  }
}

const shapes: Record<Dialect, WeakMap<z.ZodType, Shape>> = {
  chat: new WeakMap(),
  gemini: new WeakMap(),
  messages: new WeakMap(),
};

export function toShape(schema: z.ZodType, dialect: Dialect): Shape {
  const shape = shapes[dialect].get(schema) ?? describe(schema, dialect);
  shapes[dialect].set(schema, shape);
  return shape;
}
