import type { Marks, Run, Trial } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import type { Filter } from '../runs/paths';

export type Played = Pick<Trial, 'scene' | 'replay' | 'verdict' | 'verdicts' | 'marks' | 'misses' | 'conversation'>;

/** How the console shows a benchmark's trials. One that has no views of its own gets the general ones. */
export interface BenchmarkViews {
  /** Its items are judged as they were said, so they have no replay, reference or gold label. */
  logged?: boolean;
  /** What the outcome filter offers. */
  outcomes: ({ title: string } & Pick<Filter, 'with_mark' | 'without_mark'>)[];
  /** A scored trial, in a line. */
  Outcome: (props: { marks: Marks }) => ReactNode;
  /** The cards that follow a run's scores. */
  Breakdowns: (props: { run: Run }) => ReactNode;
  /** What the tutor is shown. */
  Scene: (props: { scene: unknown }) => ReactNode;
  sceneTitle: string;
  /** The gold label, and why. */
  Gold: (props: { scene: unknown }) => ReactNode;
  /** What a tutor made of the scene. */
  Replay: (props: Played) => ReactNode;
  /** What to read a replay against. */
  Reference: (props: { scene: unknown }) => ReactNode;
  referenceTitle: string;
  Verdict: (props: Played) => ReactNode;
}
