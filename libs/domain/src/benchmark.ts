import type { Identified } from './erasure';
import type { Labelling } from './labelling-method';
import type { ItemEntry, Source } from './source';
import type { Task } from './task';
import type { Upstream } from './upstream';

/** A named preset: where items come from, what a trial is, and what scores it by default. */
export interface Benchmark<Item = unknown, Replay = unknown, Verdict = unknown, Shared = unknown> {
  name: string;
  /** The first that reads one of an upload's files builds the dataset. */
  sources: Source<Item>[];
  task: Task<Item, Replay, Shared>;
  /** Says whose an item is, for an erasure. */
  identify(entry: ItemEntry<Item>): Identified;
  /** The name of the default scorer. Without one, a request must name its scorers. */
  scorer?: string;
  /** Takes its place on moments that were cut from misses, which have no gold label. */
  scorerWithoutGold?: string;
  /** The scorer that `calibrate` measures by default. */
  calibratedScorer?: string;
  /** What its items are clustered by, in the singular, if not by conversation. */
  cluster?: string;
  upstream?: Upstream<Item, Replay, Verdict, Shared>;
  labelling?: Labelling<Item, Replay, Shared>;
}
