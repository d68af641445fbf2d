import { z } from 'zod';
import { InputError } from './input';

const MAX_TAGS = 20;
/** A board repeats a run's tags in each of its rows, and must fit in one bus message. */
const MAX_TAG_BYTES = 1000;

const line = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(most)
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'must be one line of text');

const TAG_KEY = /^[A-Za-z\d][\w./-]{0,39}$/;
const BAD_KEY = "A tag's key is up to 40 letters, digits and _ . / -, and starts with a letter or digit";
const tags = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> =>
  z.record(z.string().regex(TAG_KEY), value, { error: ({ code }) => (code === 'invalid_key' ? BAD_KEY : undefined) });

/** What people call a run, and find it by. Neither is part of its identity. */
export const RunNaming = z.object({ name: z.string().nullable(), tags: z.record(z.string(), z.string()) });
export type RunNaming = z.infer<typeof RunNaming>;

/** In a request for a run. An earlier run that is continued or reused takes them too, and keeps its other tags. */
export const NamingRequest = z.strictObject({ name: line(100).optional(), tags: tags(line(200)).optional() });
export type NamingRequest = z.infer<typeof NamingRequest>;

/** Null removes the name or a tag. What is left out stays. */
export const NamingChange = z.strictObject({
  name: line(100).nullable().optional(),
  tags: tags(line(200).nullable()).optional(),
});
export type NamingChange = z.infer<typeof NamingChange>;

export function changeNaming(before: RunNaming, { name = before.name, tags }: NamingChange): RunNaming {
  const kept = Object.entries({ ...before.tags, ...tags }).filter((tag): tag is [string, string] => tag[1] !== null);
  if (kept.length > MAX_TAGS || new TextEncoder().encode(kept.flat().join('')).length > MAX_TAG_BYTES)
    throw new InputError(
      `A run has at most ${MAX_TAGS} tags, of ${MAX_TAG_BYTES} bytes in all. \`tutorgauge runs edit ID --untag KEY\` removes one.`,
    );
  return { name, tags: Object.fromEntries(kept) };
}

/** Reads `KEY=VALUE`. The value may hold `=` too. */
export function parseTag(text: string): [key: string, value: string] {
  const [, key = '', value = ''] = /^([^=]*)=(.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (!key || !value) throw new InputError('Write a tag as KEY=VALUE, such as branch=main.');
  if (!TAG_KEY.test(key)) throw new InputError(`${BAD_KEY}.`);
  return [key, value];
}

export const formatTags = (tags: RunNaming['tags']): string[] =>
  Object.entries(tags)
    .map(([key, value]) => `${key}=${value}`)
    .sort();

/** The name and then each tag. */
export const formatNaming = ({ name, tags }: RunNaming): string[] => [...(name ? [name] : []), ...formatTags(tags)];
