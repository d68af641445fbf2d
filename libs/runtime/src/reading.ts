import { isDeepStrictEqual } from 'node:util';
import { describeIssues, type Answer } from '@tutorgauge/domain';
import { objectsIn } from '@tutorgauge/tasks';
import type { z } from 'zod';

/** `fault` ends a sentence that starts "The answer…". `detail` names fields, and quotes none of the answer. */
export interface Invalid {
  fault: string;
  detail?: string;
}

export type Reading<T> = { value: T } | Invalid;

/** Reads an answer as `schema` wants it. Sloppy JSON is accepted where its meaning is plain, but nothing is filled in. */
export function readAnswer<T>({ text, stop, blocked, discarded }: Answer, schema: z.ZodType<T>): Reading<T> {
  if (blocked) return { fault: `was blocked by the provider's safety filter (${blocked})` };
  if (discarded) return { fault: 'was discarded by the provider (schema_enforcement_failed)' };
  if (stop === 'truncated') return { fault: 'was cut off at the output limit' };
  if (stop === 'refused') return { fault: 'was a refusal' };
  if (text.trim() === '') return { fault: 'was empty' };

  const objects = /^\s*\{\s*\}\s*$/.test(text) ? [{}] : objectsIn(text).filter((object) => object !== null);
  const results = objects.map((object) => parseWithoutExtraKeys(object, schema));
  const values = results.flatMap((result) => (result.success ? [result.data] : []));
  if (values.some((value) => !isDeepStrictEqual(value, values[0]))) return { fault: 'held answers that differ' };
  if (values.length > 0) return { value: values[0]! };

  const error = results.at(-1)?.error;
  if (!error) return { fault: 'was not JSON' };
  const rule = error.issues.find(({ code }) => code === 'custom');
  const fault = rule ? `broke a rule (${rule.message})` : 'did not fit the schema';
  return { fault, detail: `: ${describeIssues(error).replaceAll('<', '‹')}` };
}

/** A schema is strict so that a provider can enforce it, but an extra key changes nothing that was asked for. */
function parseWithoutExtraKeys<T>(json: unknown, schema: z.ZodType<T>): z.ZodSafeParseResult<T> {
  const result = schema.safeParse(json);
  const extras = result.error?.issues.filter((issue) => issue.code === 'unrecognized_keys') ?? [];
  for (const { path, keys } of extras) {
    const parent = path.reduce((value, step) => (value as Record<PropertyKey, unknown> | undefined)?.[step], json);
    for (const key of keys) delete (parent as Record<string, unknown> | undefined)?.[key];
  }
  return extras.length > 0 ? schema.safeParse(json) : result;
}
