import type { Ask, Call, Prompt } from './call';
import type { BuildOptions, BuildStep, Caveat, FileRole, Finding } from './dataset';
import type { InputFile, OutputFile } from './input';
import type { Labelling } from './labelling-method';
import type { Estimate, Marks, Metric } from './metric';
import type { Mode, Settings } from './settings';

/**
 * All that the services know of a benchmark. `Item`, `Replay` and `Verdict` are stored as JSON; `Shared` is what the
 * items of a dataset have in common, such as a question bank.
 */
export interface Benchmark<Item = unknown, Replay = unknown, Verdict = unknown, Shared = unknown> {
  name: string;
  datasets: Datasets<Item, Shared>;
  protocol: Protocol<Item, Replay, Shared>;
  scoring: Scoring<Item, Replay, Verdict, Shared>;
  results: Results<Item, Replay, Verdict, Shared>;
  labelling?: Labelling<Item, Replay, Shared>;
}

/** An item, as a run meets it. */
export interface Scene<Item = unknown, Shared = unknown> {
  item: Item;
  shared: Shared;
  settings: Settings;
}

// Datasets

export interface Source {
  files: Partial<Record<FileRole, InputFile[]>>;
  options: BuildOptions;
}

export interface BuildContext {
  /** The project's secret, for keyed hashes and invented names. */
  key: Uint8Array;
  /** The models that the user named. Calls may be made side by side. */
  models: Partial<Record<BuildStep, { name: string; ask: Ask }>>;
}

export interface ItemEntry<Item = unknown> {
  /** Unique in the dataset. */
  key: string;
  /** Items of one cluster are not independent: a conversation, a student. */
  cluster: string;
  /** The gold label, whose balance a sample keeps. */
  label: string;
  item: Item;
}

/** A row that is stored with a dataset and is no item: a question of the bank, a de-identified transcript. */
export interface AttachmentEntry {
  attachment: string;
  row: unknown;
}

export interface Built {
  content_hash: string;
  /** True for data that is already public, which may go to the published student and judge unasked. */
  public: boolean;
  provenance: Record<string, unknown>;
  caveats: Caveat[];
  findings: Finding[];
}

export interface StoredDataset<Item = unknown> extends Built {
  name: string;
  version: number;
  /** ISO 8601. */
  created_at: string;
  /** Each call starts a new pass, in the order of building. */
  items(): AsyncIterable<ItemEntry<Item>>;
  attachment(name: string): AsyncIterable<unknown>;
}

export type Building<Item = unknown> = AsyncGenerator<ItemEntry<Item> | AttachmentEntry, Built>;

export interface Datasets<Item, Shared> {
  /** An upload with a file of one of these roles is this benchmark's. */
  roles: FileRole[];
  /** The datasets that ship with the product, by name. */
  bundled: Record<string, () => Building<Item>>;
  /** Throws an InputError on bad input; nothing yielded before is then kept. */
  build(source: Source, context: BuildContext): Building<Item>;
  /** Called once for each dataset and process. */
  share(dataset: StoredDataset<Item>): Promise<Shared>;
  export(dataset: StoredDataset<Item>): AsyncIterable<OutputFile>;
}

// Playing a trial

export interface Play<Item = unknown, Shared = unknown> extends Scene<Item, Shared> {
  mode: Mode;
  /** Set when the tutor is built in: `always-tell`, `human`. */
  builtinTutor?: string;
  /** What the tutor and the student have answered so far, in order. */
  answers: string[];
}

export interface Turn {
  role: 'tutor' | 'student';
  /** Built only when a model is to be called. */
  prompt(): Prompt;
  /** What the built-in player with this id says. */
  builtin(id: string): string;
}

export interface Protocol<Item, Replay, Shared> {
  /** Prompt texts by name. The first is the default. */
  modes: Record<string, string>;
  /** The ids of the built-in players. The first student is the default; a benchmark with no student lists none. */
  builtins: { tutor: string[]; student: string[] };
  /** The student of the published results. */
  publishedStudent?: string;
  /** Fills in defaults, and throws an InputError for an option that does not apply. */
  settle(asked: Settings, judgeIsModel: boolean): Settings;
  /** Every other prompt text that a player sees, by name. Their hashes are part of a run's identity. */
  prompts: Record<string, string>;
  /** Pure and cheap. Throws an InputError when this item cannot be played in this mode, which fails the trial. */
  next(play: Play<Item, Shared>): Turn | { replay: Replay };
  /** What a dry run assumes that a player answers. */
  typicalAnswer(scene: Scene<Item, Shared>, role: Turn['role']): string;
}

// Scoring

export interface Judging<Item = unknown, Replay = unknown, Shared = unknown> extends Scene<Item, Shared> {
  replay: Replay;
}

export interface Scorer<Item = unknown, Replay = unknown, Verdict = unknown, Shared = unknown> {
  /** Raised whenever the same answers would give another verdict. */
  version: number;
  prompts: Record<string, string>;
  score(judging: Judging<Item, Replay, Shared>, ask: Ask): Promise<Verdict>;
  /** The calls that `score` makes at most when every answer is valid, in characters. For a dry run. */
  typicalCalls(judging: Judging<Item, Replay, Shared>): { input: number; output: number }[];
}

export interface LabelledReplay<Item = unknown, Replay = unknown, Shared = unknown> {
  key: string;
  cluster: string;
  /** Holds nothing of `labels`. */
  judging: Judging<Item, Replay, Shared>;
  /** By the names of `decisions`. A missing label was not asked. */
  labels: Record<string, boolean>;
}

export interface Scoring<Item, Replay, Verdict, Shared> {
  /** The first is the default. */
  scorers: Record<string, Scorer<Item, Replay, Verdict, Shared>>;
  /** The judge of the published results. */
  publishedJudge: string;
  /** `builtin/rules`, which stands in for any scorer and calls no model. */
  rules: { version: number; score(judging: Judging<Item, Replay, Shared>): Verdict };
  marks(judging: Judging<Item, Replay, Shared>, verdict: Verdict): Marks;
  /** What a verdict decided, by name, as labels on which two judges, or a judge and people, can agree. */
  decisions(verdict: Verdict): Record<string, boolean | string>;
  /** Reads people's labels of replays, to measure a judge with `scorer`. Throws an InputError if it cannot be done. */
  calibration?: {
    scorer: string;
    read(files: InputFile[], scorer: string): AsyncIterable<LabelledReplay<Item, Replay, Shared>>;
  };
  /** The marks of a trial that got everything wrong: how a failed one counts in the pessimistic score. */
  missed(scene: Scene<Item, Shared>): Marks;
  metrics: Metric[];
  /** Tables made from a cell's totals, by name: a confusion matrix, a move breakdown. */
  breakdowns(totals: Marks): Record<string, unknown>;
  /** The marks that each baseline without a model earns on an item. `labels` counts the dataset's gold labels. */
  baselines?(scene: Scene<Item, Shared>, labels: Record<string, number>): Record<string, Marks>;
}

// Results

export interface TrialRecord<Item = unknown, Replay = unknown, Verdict = unknown> {
  key: string;
  /** From 1. */
  repeat: number;
  item: Item;
  replay: Replay | null;
  verdict: Verdict | null;
  marks: Marks | null;
  failure: { role: string; reason: string } | null;
  calls: Call[];
}

export interface CellRecord<Item = unknown, Replay = unknown, Verdict = unknown, Shared = unknown> {
  tutor: string;
  mode: string;
  student: string | null;
  judge: string;
  scorer: string;
  settings: Settings;
  sample: number | null;
  repeats: number;
  concurrency: number;
  /** ISO 8601. */
  created_at: string;
  /** What the numbers came from: the product's version, the run's identity, prompt hashes, model parameters. */
  origin: Record<string, unknown>;
  dataset: { name: string; version: number; content_hash: string; items: number };
  shared: Shared;
  planned: number;
  scored: number;
  failed: number;
  totals: Marks;
  metrics: Record<string, Estimate>;
  /** Each call starts a new pass. */
  trials(): AsyncIterable<TrialRecord<Item, Replay, Verdict>>;
}

/** A cell that another tool ran. */
export interface ImportedCell<Replay = unknown, Verdict = unknown> {
  tutor: string;
  mode: string;
  student: string | null;
  judge: string;
  settings: Settings;
  /** `key` is an item's. A trial without a verdict counts as failed. */
  trials: { key: string; repeat: number; replay: Replay | null; verdict: Verdict | null }[];
}

export interface Section {
  title: string;
  lines: string[];
}

export interface Results<Item, Replay, Verdict, Shared> {
  /** An item as JSON for a page, where that is not the item itself. */
  view?(scene: Scene<Item, Shared>): unknown;
  /** A trial as plain text: what the tutor was shown, the replay, the verdict. */
  describe(scene: Scene<Item, Shared>, replay: Replay | null, verdict: Verdict | null): Section[];
  /** A cell's folder in the upstream benchmark's layout. Paths are relative to the folder, and never leave it. */
  export(cell: CellRecord<Item, Replay, Verdict, Shared>): AsyncIterable<OutputFile>;
  /** The cell's row of `leaderboard.csv`. Rows are sorted by the first headline metric. */
  leaderboardRow(cell: CellRecord<Item, Replay, Verdict, Shared>): Promise<Record<string, string | number | null>>;
  /** The published table. */
  published: { tutor: string; mode: string | null; metrics: Record<string, number> }[];
  /** Reads upstream's results for a dataset whose items have these keys. */
  import?(files: InputFile[], keys: ReadonlySet<string>): AsyncIterable<ImportedCell<Replay, Verdict>>;
}
