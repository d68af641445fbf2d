import type { Board } from './decision';
import type { Run } from './run';
import type { Trial, TrialSummary } from './trial';

export interface ReportedRun {
  run: Run;
  /** The dataset's items by gold label. */
  counts: Record<string, number>;
  /** In the order of playing. The text is missing from a report without text. */
  trials: (TrialSummary &
    Pick<Trial, 'misses'> &
    Partial<Pick<Trial, 'replay' | 'verdict' | 'verdicts' | 'conversation' | 'calls'>>)[];
  /** By item, since the cells of a run share them. */
  scenes: Record<number, unknown>;
  /** How the trials were chosen, when they are not all here. */
  selection: string | null;
}

/** All that a report's file holds. */
export interface ReportData {
  /** ISO 8601. */
  created_at: string;
  text: boolean;
  runs: ReportedRun[];
  /** The runs' boards, with no rows but their own and those of built-in tutors. */
  boards: Board[];
}
