import type { Call } from './call';
import type { InputFile, OutputFile } from './input';
import type { Estimate, Marks } from './metric';
import type { Model } from './model';
import type { ScorerOptions, Settings } from './settings';
import type { StoredDataset } from './source';

/** The files and tables of the published benchmark that one of ours follows. `Verdict` is its own scorers'. */
export interface Upstream<Item = unknown, Replay = unknown, Verdict = unknown, Shared = unknown> {
  /** The student and judge of the published results. A public dataset goes to them by default. */
  models: { student?: string; judge: string };
  /** The parameters with which the published results ran a model, by its part and then `provider/id`. */
  params?: Record<'tutor' | 'judge', Record<string, Model['params']>>;
  /** The published table. */
  published: { tutor: string; mode: string | null; metrics: Record<string, number> }[];
  exportDataset(dataset: StoredDataset<Item>): AsyncIterable<OutputFile>;
  /** A cell's folder. Paths are relative to the folder, and never leave it. */
  exportCell(cell: CellRecord<Item, Replay, Verdict, Shared>): AsyncIterable<OutputFile>;
  /** The cell's row of `leaderboard.csv`. Rows are sorted by the first headline metric. */
  leaderboardRow(cell: CellRecord<Item, Replay, Verdict, Shared>): Promise<Record<string, string | number | null>>;
  /** Reads upstream's results for a dataset whose items have these keys. */
  importResults?(files: InputFile[], keys: ReadonlySet<string>): AsyncIterable<ImportedCell<Replay, Verdict>>;
}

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
  settings: Settings & ScorerOptions;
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
  settings: Settings & ScorerOptions;
  /** `key` is an item's. A trial without a verdict counts as failed. */
  trials: { key: string; repeat: number; replay: Replay | null; verdict: Verdict | null }[];
}
