import type { LabellingTask } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { CaseTask } from './case/case-task';
import { ReplayTask } from './replay/replay-task';
import { SampleTask } from './sample/sample-task';
import { TranscriptTask } from './transcript/transcript-task';

interface Kind {
  /** What the teacher is asked to do. */
  instruction: string;
  /** What a task's title is. */
  titled: string;
  /** What freezing makes of the votes. */
  freezing?: string;
  Task: (props: { task: LabellingTask }) => ReactNode;
}

const KINDS: Record<string, Kind> = {
  transcript: {
    instruction: 'Find the moments where the tutor had to choose: help the student, or push them further.',
    titled: 'Begins',
    freezing:
      'A span becomes a moment when most of its votes are for scaffolding, or for rigor. The others are left out.',
    Task: TranscriptTask,
  },
  case: {
    instruction: 'Read the student’s history, say why they missed the last question, and write your reply.',
    titled: 'Question just missed',
    freezing: 'A case gets its new gold once two experts agree on the diagnosis, or an arbiter has decided.',
    Task: CaseTask,
  },
  replay: {
    instruction: 'Read how a tutor carried on the lesson, and say what it did. You are not told which tutor it was.',
    titled: 'The student had said',
    Task: ReplayTask,
  },
  conversation: {
    instruction: 'These were drawn at random. Take them in order and skip none: “Cannot tell” is an answer too.',
    titled: 'Begins',
    Task: SampleTask,
  },
};

export function requireKind(name: string): Kind {
  const kind = KINDS[name];
  if (!kind) throw new Error(`The console has no page for labelling a “${name}”. Use the API.`);
  return kind;
}
