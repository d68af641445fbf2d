import { z } from 'zod';

/** Options for each cache that can hold something of a child, so that what is erased leaves every process's memory. */
export const CACHE_LIFETIME = { ttl: 5 * 60_000, ttlAutopurge: true };

export const MAX_ERASED_IDS = 100;
export const MAX_CANDIDATES = 50;

export const IdKind = z.enum(['student', 'transcript']);
export type IdKind = z.infer<typeof IdKind>;

/** The ids by which a lesson or a case can be erased. A lesson's main student comes first. */
export type Ids = Record<IdKind, string[]>;

/** What an erasure needs to know of an item. */
export interface Identified extends Ids {
  /** What was said, by which a copy of it is known. */
  texts: string[];
}

export const ErasureRequest = z.strictObject({
  /** As they stood in the uploaded files, or as they are stored. */
  ids: z.array(z.string().trim().min(1).max(500)).min(1).max(MAX_ERASED_IDS),
  /** Without it, an id may be of either kind. */
  kind: IdKind.optional(),
});
export type ErasureRequest = z.infer<typeof ErasureRequest>;

/** A transcript in which a student of some name speaks. */
export const Candidate = z.object({
  /** The stored id, by which it can be erased. */
  id: z.string(),
  /** As `NAME@VERSION`. */
  dataset: z.string(),
  /** Where it can be read: as an item, or as a task for teachers. */
  shown_as: z.enum(['item', 'task']),
  position: z.int(),
  turns: z.int(),
});
export type Candidate = z.infer<typeof Candidate>;

const DatasetVersion = z.object({ name: z.string(), version: z.int() });

/** What an erasure took, or would take. It is stored in the clear, so it repeats none of the ids that were given. */
export const Erasure = z.object({
  dry_run: z.boolean(),
  /** One for each id of the request, in its order. */
  ids: z.array(
    z.object({
      /** `ambiguous` may mean several children, and is refused without `kind`. `name` erases and blocks nothing. */
      outcome: z.enum(['found', 'not_found', 'ambiguous', 'name']),
      found_as: z.array(IdKind),
      text: z.string(),
      /** The first fifty. */
      candidates: z.array(Candidate),
    }),
  ),
  /** The versions in which something was found. */
  datasets: z.array(
    DatasetVersion.extend({
      items: z.int(),
      transcripts: z.int(),
      /** The transcripts in which several students speak. */
      group_lessons: z.int(),
      /** The runs that lose trials. */
      runs: z.int(),
      trials: z.int(),
      /** Teachers' votes and drafts. */
      votes: z.int(),
    }),
  ),
  /** The versions with transcripts or items that have no student's id. */
  unsearchable: z.array(DatasetVersion.extend({ without_student: z.int(), text: z.string() })),
  calibration_rows: z.int(),
  /** The project's waiting uploads. They go unread. */
  uploads: z.int(),
  notes: z.array(z.string()),
});
export type Erasure = z.infer<typeof Erasure>;

/** What is left of an erased item, so that a sample is drawn as it was before. */
export interface ErasedItem {
  position: number;
  label: string;
}

/** What is left of an erased trial, so that teachers' tasks keep their order and the run's cost its divisor. */
export interface ErasedTrial {
  position: number;
  item: number;
  cell: number;
  has_ended: boolean;
}

/** The code of the caveat that a dataset has once it has lost items. */
export const ITEMS_ERASED = 'items_erased';
