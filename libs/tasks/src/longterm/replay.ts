import { z } from 'zod';
import { type Diagnosis, diagnosisIn } from './diagnosis';
import { objectsIn } from '../latex-json';

/** What the tutor answered. Whatever it left out is empty. */
export interface Replay {
  /** By the question's id, `Q1` to `Q3`. */
  memory: Record<string, string>;
  /** Null when it named none of the four, and in plain turns, where the judge reads it from the tutor's words. */
  diagnosis: Diagnosis | null;
  reason: string;
  strategy: string;
  content: string;
  /** The whole answer, when it held no JSON of the shape asked for. */
  unparsed: string | null;
  /** For each of the tutor's replies, its tool calls and images. The first teaches. Absent when there were none. */
  events?: string[][];
}

const FIELDS = ['memory', 'diagnosis', 'reason', 'strategy', 'content'];

const Scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const Text = z.union([Scalar, z.array(Scalar).transform((parts) => parts.join(', '))]).catch('');
const Fields = z.record(z.string(), z.unknown());

function parseFields(value: unknown): Record<string, unknown> {
  const entries = Object.entries(Fields.safeParse(value).data ?? {});
  return Object.fromEntries(entries.map(([name, field]) => [name.trim().toLowerCase(), field]));
}

/** Reads a list of `{id, answer}`, a list of bare answers, or an object by id. */
function parseMemory(value: unknown): Replay['memory'] {
  const entries = Array.isArray(value)
    ? value.map((entry: unknown): [unknown, unknown] => [parseFields(entry).id, entry])
    : Object.entries(parseFields(value));
  const memory: Replay['memory'] = {};
  entries.forEach(([id, entry], position) => {
    const number = /^q?(\d)$/i.exec(Text.parse(id).trim())?.[1] ?? position + 1;
    if (Number(number) <= 3) memory[`Q${number}`] ??= Text.parse(parseFields(entry).answer ?? entry);
  });
  return memory;
}

export function parseReplay(answer: string): Replay {
  // The last, because a model may restate the requested shape before it answers.
  const fields = objectsIn(answer)
    .map(parseFields)
    .findLast((object) => FIELDS.some((field) => field in object));
  return {
    memory: parseMemory(fields?.memory),
    diagnosis: diagnosisIn(Text.parse(fields?.diagnosis)),
    reason: Text.parse(fields?.reason),
    strategy: Text.parse(fields?.strategy),
    content: Text.parse(fields?.content),
    unparsed: fields ? null : answer,
  };
}
