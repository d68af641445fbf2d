import type { Ask } from './call';
import type { BuildOptions, BuildStep, Caveat, FileRole, Finding } from './dataset';
import type { NameModel } from './deidentification';
import type { Ids } from './erasure';
import type { InputFile } from './input';
import type { FullPreview, PreviewTranscript } from './preview';

/** Turns a user's files into items. */
export interface Source<Item = unknown> {
  /** It reads an upload that has a file of one of these roles. */
  roles: FileRole[];
  /** The datasets that ship with the product, by name. */
  bundled?: Record<string, () => Building<Item>>;
  /** Whether it can add an upload to a dataset that it built. */
  adds?: boolean;
  /** Throws an InputError on bad input; nothing yielded before is then kept. */
  build(input: SourceInput, context: BuildContext): Building<Item>;
  /** What `build` would make of an upload. It calls no provider, and reports bad input in its result. */
  preview?(input: SourceInput, context: PreviewContext): Promise<FullPreview>;
}

export const UNLABELLED = 'unlabelled';

export interface SourceInput {
  files: Partial<Record<FileRole, InputFile[]>>;
  options: BuildOptions;
  /** The dataset that the files are added to. Its rows come first, in their order. */
  base?: StoredDataset;
}

export interface BuildContext {
  /** The project's secret, for keyed hashes and invented names. */
  key: Uint8Array;
  /** The models that the user named. Calls may be made side by side. */
  models: Partial<Record<BuildStep, { name: string; ask: Ask }>>;
  /** The operator's name model, if there is one. */
  ner?: NameModel;
  /** Whether any of these ids was erased on request, and must be left out. Missing if the project has none. */
  isBlocked?: (ids: Ids) => boolean;
}

export interface PreviewContext extends Omit<BuildContext, 'models'> {
  signal: AbortSignal;
  /** Stores a transcript, to be read whole. */
  saveTranscript(transcript: PreviewTranscript): Promise<void>;
}

export interface ItemEntry<Item = unknown> {
  /** Unique in the dataset. */
  key: string;
  /** Items of one cluster are not independent: a conversation, a student. */
  cluster: string;
  /** The gold label, whose balance a sample keeps. It is `UNLABELLED` for an item that has none. */
  label: string;
  /** What results can be sliced by. Like `students`, they are in no hash or identity. */
  tags?: Record<string, string>;
  /** The keyed hashes of the students whose words or answers the item holds. */
  students?: string[];
  /** The keyed hash of the id of the transcript that it was made from. */
  transcript?: string;
  /** Its id in the team's own files. It is stored only sealed, and never read with the item. */
  raw_id?: string;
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
