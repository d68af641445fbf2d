import type { z } from 'zod';
import type { LabellingProgress, OwnVote, LabellingTaskSummary } from './labelling';
import type { BuildContext, Building, StoredDataset } from './source';
import type { Played } from './task';

/** A vote that was handed in. Its text is as the teacher typed it, and may hold a real name. */
export interface Vote<Answer = unknown> {
  /** The task's, by `Form.getKey`. */
  key: string;
  part: string;
  /** A keyed hash. */
  annotator: string;
  answer: Answer;
}

/** A task as one teacher meets it. */
export interface Sheet<Row = unknown, Answer = unknown> {
  row: Row;
  annotator: string;
  own: OwnVote<Answer>[];
  /** Everyone's, the earliest first. */
  votes: Vote<Answer>[];
}

/** How one kind of task is labelled. */
export interface Form<Row = unknown, Answer = unknown> {
  /** Accepts an incomplete draft. */
  answer: z.ZodType<Answer>;
  getKey(row: Row): string;
  outline(sheet: Sheet<Row, Answer>): Omit<LabellingTaskSummary, 'position'>;
  /** All that the teacher is sent, so this is where blindness is kept. `key` is the project's secret. */
  view(sheet: Sheet<Row, Answer>, key: Uint8Array): unknown;
  /** Throws an InputError, in words for a teacher, unless the vote may be saved. A null answer withdraws it. */
  check(sheet: Sheet<Row, Answer>, vote: OwnVote<Answer | null>): void;
  progress(votes: Vote<Answer>[]): Pick<LabellingProgress, 'counts' | 'agreement'>;
}

/** How people make a benchmark's gold labels, and check its judge. Lists of votes have the earliest first. */
export interface Labelling<Item = unknown, Replay = unknown, Shared = unknown> {
  datasets: {
    kind: string;
    /** The attachment whose rows are the tasks. Without one, the items are. */
    attachment?: string;
    /** Called once for each dataset and process. */
    form(dataset: StoredDataset<Item>): Promise<Form>;
    /** The dataset with these votes in it, de-identified. */
    freeze(dataset: StoredDataset<Item>, votes: Vote[], context: BuildContext): Building<Item>;
  };
  replays?: {
    kind: string;
    form: Form<LabelledTrial<Item, Replay, Shared>>;
    /** A row of the file that `calibrate` reads. */
    labelRow(trial: LabelledTrial<Item, Replay, Shared>, votes: Vote[]): object;
  };
}

/** A replay, with nothing of its tutor or verdict. */
export type LabelledTrial<Item = unknown, Replay = unknown, Shared = unknown> = Played<Item, Replay, Shared> & {
  key: string;
};
