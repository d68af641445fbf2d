import { createHash } from 'node:crypto';

export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  $ref?: string;
  $defs?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

export const hash = (text: string): number => createHash('sha1').update(text).digest().readUInt32BE();

/** Limits that a strict mode cannot hold arrive as JSON on the description's last line, where a model would read them. */
function withLimits(schema: Schema): Schema {
  const line = schema.description?.split('\n').at(-1) ?? '';
  try {
    return line.startsWith('{"') ? { ...schema, ...(JSON.parse(line) as Schema) } : schema;
  } catch {
    return schema;
  }
}

function pickNumber(schema: Schema, seed: number): number {
  const step = schema.type === 'integer' ? 1 : 0.01;
  const high = schema.maximum ?? (schema.exclusiveMaximum ?? Infinity) - step;
  const bound = schema.minimum ?? (schema.exclusiveMinimum ?? -Infinity) + step;
  const low = bound > -1e9 ? bound : Math.min(0, high);
  return Math.min(low + (seed % 5), high);
}

/** A value that fits the schema, the same for the same seed. It does not follow `pattern` or `format`. */
export function buildInstance(node: Schema, seed: number, root = node): unknown {
  const schema = withLimits(node);
  const pick = <T>(options: T[]): T => options[seed % options.length] as T;
  const child = (part: Schema, name: string | number): unknown => buildInstance(part, hash(`${seed}/${name}`), root);
  const variants = schema.anyOf ?? schema.oneOf;
  if (schema.$ref) return child(root.$defs?.[schema.$ref.split('/').at(-1) ?? ''] ?? root, 'ref');
  if ('const' in schema) return schema.const;
  if (schema.enum) return pick(schema.enum);
  if (variants) return child(pick(variants), 'variant');

  switch (Array.isArray(schema.type) ? pick(schema.type) : schema.type) {
    case 'object':
      // A rubric's miss must quote the tutor, which a made-up string cannot. So each criterion gets its best level.
      if (schema.properties?.['omission'])
        return { finding: '', quotation: '', omission: false, turn: 0, level: schema.properties['level']?.enum?.[0] };
      return Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([name, part]) => [name, child(part, name)]),
      );
    case 'array': {
      const length = Math.min(schema.minItems ?? seed % 2, schema.maxItems ?? Infinity);
      return (schema.prefixItems ?? Array.from({ length }, () => schema.items ?? {})).map(child);
    }
    case 'integer':
    case 'number':
      return pickNumber(schema, seed);
    case 'boolean':
      return pick([true, false]);
    case 'null':
      return null;
    default:
      return `note ${seed % 1000}`.padEnd(schema.minLength ?? 0, 'x').slice(0, schema.maxLength);
  }
}
