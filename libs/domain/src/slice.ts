import { z } from 'zod';
import { Estimate } from './metric';

/** The trials of a cell whose items share a tag's value. */
export const Slice = z.object({
  /** Null for the items that lack the tag. */
  value: z.string().nullable(),
  scored: z.int(),
  failed: z.int(),
  metrics: z.record(z.string(), Estimate),
  /** Says so when the slice, or some of its metrics, has too little data to be read. */
  too_little_data: z.string().nullable(),
});
export type Slice = z.infer<typeof Slice>;

/** A tag that a run's items have, with the number of its values. */
export const ItemTag = z.object({ name: z.string(), values: z.int() });
export type ItemTag = z.infer<typeof ItemTag>;
