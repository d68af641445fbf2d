import { z } from 'zod';
import type { Model } from './model';
import type { Mode, Settings } from './settings';

export const ScorerId = z.object({ name: z.string(), version: z.int() });
export type ScorerId = z.infer<typeof ScorerId>;

/** All that is needed to make a run's scorer again. Its name is unique in the run. */
export interface ScorerSpec extends ScorerId {
  /** Its entry in the list of scorers. */
  type: string;
  options: object;
  /** False for the benchmark's own scorer, which comes first; true for those that run beside it. */
  added: boolean;
  prompt_hashes: Record<string, string>;
  /** The versions that made some of the run's verdicts before an upgrade. */
  earlier_versions?: number[];
}

export interface PlannedCell {
  tutor: Model;
  mode: Mode;
}

/** Where a run's trials come from. */
export type PlanKind =
  /** Its tutors play the items. */
  | { kind: 'play' }
  /** The items are judged as they were really said. */
  | { kind: 'observe' }
  /** Another tool made the replays and the verdicts. */
  | { kind: 'import' }
  | {
      kind: 'rejudge';
      /** The run whose trials are judged again. */
      run_id: string;
      /** The kind of the run that first made those trials. */
      first: 'play' | 'observe' | 'import';
      /** The scorers whose verdicts are taken over from that run, and not paid for again. */
      kept: string[];
    };

/** A run request with every name resolved. Workers need nothing else, not even the config. */
export type Plan = PlanKind & {
  benchmark: string;
  dataset_hash: string;
  /** A trial knows its cell by its place in this list, so a stored plan's order never changes. */
  cells: PlannedCell[];
  student: Model | null;
  judge: Model;
  scorers: ScorerSpec[];
  settings: Settings;
  sample: number | null;
  repeats: number;
  /** Of the task's prompts. */
  prompt_hashes: Record<string, string>;
  hosts: string[];
  product_version: string;
};
