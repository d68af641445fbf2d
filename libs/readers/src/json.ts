import type { InputFile } from '@tutorgauge/domain';
import { z } from 'zod';
import { readJsonRecords, type JsonRecord } from './json-records';
import { errorAt } from './place';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkRecord<T>(file: InputFile, record: JsonRecord, schema: z.ZodType<T>): T {
  const result = schema.safeParse(record.value);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.length > 0 ? `field ${z.core.toDotPath(path)}` : 'the record'}: ${message}`);
  throw errorAt(file, record, `${problems.join('; ')}.`);
}

/** The checked records of a JSON Lines file, as a stream. The same records in a JSON array are read alike. */
export async function* readJsonLines<T>(file: InputFile, schema: z.ZodType<T>): AsyncGenerator<JsonRecord<T>> {
  for await (const record of readJsonRecords(file))
    yield { line: record.line, value: checkRecord(file, record, schema) };
}

/** The one checked value of a JSON file. */
export async function readJson<T>(file: InputFile, schema: z.ZodType<T>): Promise<T> {
  let only: JsonRecord | undefined;
  for await (const record of readJsonRecords(file, true)) {
    if (only) throw errorAt(file, record, 'a second JSON value starts here, and the file should hold one.');
    only = record;
  }
  if (!only) throw errorAt(file, undefined, 'it is empty, and should hold JSON.');
  return checkRecord(file, only, schema);
}
