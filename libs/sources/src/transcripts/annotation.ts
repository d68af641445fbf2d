import type { Transcript } from '@tutorgauge/domain';
import { z } from 'zod';
import type { Speakers } from '../erasure/speakers';

/** What a situation called for. `unclear` abstains. */
export const Label = z.enum(['scaffolding', 'rigor', 'both', 'neither', 'unclear']);
export type Label = z.infer<typeof Label>;

/** Where an uploaded annotation stood. Files and sheets go by number, from 1, since their names may be people's. */
export const Origin = z.object({
  file: z.int(),
  sheet: z.int().optional(),
  line: z.int(),
  /** Within a record that holds several annotations. */
  entry: z.int().optional(),
});
export type Origin = z.infer<typeof Origin>;

/** One de-identified judgement of a span. It holds no time: in a list, the earliest comes first. */
export const Annotation = z.object({
  transcript_id: z.string(),
  annotator_id: z.string(),
  turn_start: z.int(),
  turn_end: z.int(),
  cut_turn: z.int().nullable(),
  label: Label,
  situation: z.string().default(''),
  action: z.string().default(''),
  result: z.string().default(''),
  /** A model's proposal, and no teacher's vote. */
  by_model: z.boolean().default(false),
  /** The model that read the label from a teacher's free text. */
  label_model: z.string().optional(),
  /** The place of the annotator's original id in sorted order, which chooses the hint and which a hash would lose. */
  annotator_rank: z.int().optional(),
  moment_id: z.string().optional(),
  origin: Origin.optional(),
});
export type Annotation = z.infer<typeof Annotation>;

/** A de-identified transcript and what was said of it. */
export interface Annotated {
  transcript: Transcript;
  annotations: Annotation[];
  /** For the moments that are cut from it. */
  tags?: Record<string, string>;
  speakers?: Speakers;
}

/** A row of the attachment `tags`. */
export interface TranscriptTags {
  transcript_id: string;
  tags: Record<string, string>;
}

const Stance = z.enum(['yes', 'no', 'unclear', 'no_mention']);

/** What a teacher's text says of each move. */
export const Stances = z.object({ scaffolding: Stance, rigor: Stance });
export type Stances = z.infer<typeof Stances>;

/** Silence on one move means no; a teacher who takes no side on either abstains. */
export function labelOfStances({ scaffolding, rigor }: Stances): Label {
  if (scaffolding === 'yes') return rigor === 'yes' ? 'both' : 'scaffolding';
  if (rigor === 'yes') return 'rigor';
  return scaffolding === 'no' || rigor === 'no' ? 'neither' : 'unclear';
}

/** Groups in the order of their first members. `Map.groupBy` needs Node 21. */
export function groupBy<T, K>(values: Iterable<T>, getKey: (value: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const value of values) {
    const key = getKey(value);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(value);
  }
  return groups;
}
