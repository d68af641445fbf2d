import { z } from 'zod';
import { RunStatus } from './run';

/** The most runs that a deletion's preview lists. */
export const MAX_RUNS_LISTED = 200;

const ListedRun = z.object({
  id: z.string(),
  name: z.string().nullable(),
  status: RunStatus,
  tutors: z.array(z.string()),
  created_at: z.iso.datetime(),
});

/** What deleting a run or a dataset would take with it. Spending and the audit log stay. */
export const Deletion = z.object({
  versions: z.array(z.object({ version: z.int(), items: z.int() })),
  run_count: z.int(),
  /** Newest first. */
  runs: z.array(ListedRun),
  trials: z.int(),
  /** Teachers' votes and drafts. */
  votes: z.int(),
  dismissals: z.int(),
  /** Runs that stay, and have a copy of the replays because they judged them again. */
  copies: z.array(ListedRun),
});
export type Deletion = z.infer<typeof Deletion>;
