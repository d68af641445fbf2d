import type { Ask } from './call';
import type { Conversation, Section } from './conversation';
import type { InputFile } from './input';
import type { Marks, Metric } from './metric';
import type { Miss } from './miss';
import type { LabelQuestion } from './sample';
import type { ScorerOptions, Settings } from './settings';
import type { Played, Scene } from './task';

/** A trial as a scorer gets it. A scorer for any task reads `conversation` alone. */
export interface Judging<Item = unknown, Replay = unknown, Shared = unknown> extends Played<Item, Replay, Shared> {
  conversation: Conversation;
}

export interface TypicalCall {
  input: number;
  /** The part of the input that is the same in every trial, and so may be read from a cache. */
  head?: number;
  output: number;
}

/** How teachers answer what a scorer's judge decides, so that their labels can correct its means. */
export interface TeacherLabels<Item = unknown, Replay = unknown, Shared = unknown> {
  /** The names of those means. */
  metrics: string[];
  /** They must give away neither the tutor nor a verdict. */
  questions(judging: Judging<Item, Replay, Shared>): LabelQuestion[];
  /** The marks that these answers earn. A question that the teacher could not decide has none. */
  marks(scene: Scene<Item, Shared>, labels: Partial<Record<string, string>>): Marks;
}

/** A judging method with its own metrics. `Verdict` is stored as JSON. */
export interface Scorer<Verdict = unknown, Item = unknown, Replay = unknown, Shared = unknown> {
  /** Their names, and the names of their marks, must differ from those of a run's other scorers. */
  metrics: Metric[];
  /** How `builtin/rules` judges. A scorer with no `model` judges this way whoever the judge is. */
  rules: {
    /** Raised whenever the same trial would get another verdict. */
    version: number;
    /** What a reader must know of how little the rules cover. */
    caveat?: string;
    score(judging: Judging<Item, Replay, Shared>): Verdict;
  };
  /** How a model judges. */
  model?: {
    /** Raised whenever the same answers would give another verdict. */
    version: number;
    /** By name. They are part of a run's identity. */
    prompts: Record<string, string>;
    /** It may run again from its start after a crash, so it must ask the same steps for the same answers. */
    score(judging: Judging<Item, Replay, Shared>, ask: Ask): Promise<Verdict>;
    /** The calls that `score` makes at most when every answer is valid, in characters. For a dry run. */
    typicalCalls(judging: Judging<Item, Replay, Shared>): TypicalCall[];
  };
  marks(judging: Judging<Item, Replay, Shared>, verdict: Verdict): Marks;
  /** The marks of a trial that got everything wrong: how a failed one counts in the pessimistic score. */
  worstMarks(scene: Scene<Item, Shared>, judgeIsModel: boolean): Marks;
  /** What a verdict decided, by name, as labels on which two judges, or a judge and people, can agree. */
  decisions(verdict: Verdict): Record<string, boolean | string>;
  /** For each decision that is a level, the levels' names, worst first. The others are yes or no. */
  levels?: Record<string, string[]>;
  /** Its misses with their evidence. Without it, they are read from the marks and have none. */
  misses?(verdict: Verdict): Miss[];
  teachers?: TeacherLabels<Item, Replay, Shared>;
  describe(verdict: Verdict): Section[];
  /** Tables made from a cell's totals, by name: a confusion matrix, a move breakdown. */
  breakdowns?(totals: Marks): Record<string, unknown>;
  /** The marks that each baseline without a model earns on an item. `labels` counts the dataset's gold labels. */
  baselines?(scene: Scene<Item, Shared>, labels: Record<string, number>): Record<string, Marks>;
}

/** An entry in the list of scorers. It makes a scorer from the options that a plan stores. */
export interface ScorerType<Options extends object = object> {
  name: string;
  /** The one task whose items and replays it reads. Without it, the scorer reads the conversation of any task. */
  task?: string;
  /** No request can name it as a scorer: it reads another tool's verdicts, or is made from a rubric. */
  unlisted?: boolean;
  /** Picks its own from a request's options and its run's settings, and fills in the defaults. */
  options?(asked: ScorerOptions & Settings, judgeIsModel: boolean): Options;
  create(options: Options): Scorer;
  /** How to measure a judge against people's labels. */
  calibration?: {
    /** The options that it is measured with, unless the request gives them, as it does a rubric. */
    options?: Options;
    /** Throws an InputError on a bad file. */
    read(files: InputFile[], options: Options): AsyncIterable<LabelledReplay>;
  };
}

export interface LabelledReplay<Item = unknown, Replay = unknown, Shared = unknown> {
  key: string;
  cluster: string;
  /** Holds nothing of `labels`. */
  judging: Judging<Item, Replay, Shared>;
  /** By the names of `decisions`. A missing label was not asked. */
  labels: Record<string, boolean | string>;
}
