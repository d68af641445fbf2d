import type { z } from 'zod';
import type { Prompt, ReplyEvent } from './call';
import type { Conversation, Section } from './conversation';
import type { Model } from './model';
import type { Mode, Settings } from './settings';
import type { StoredDataset } from './source';

/**
 * Says what happens in a trial. `Item` and `Replay` are stored as JSON; `Shared` is what the items of a dataset have in
 * common, such as a question bank.
 */
export interface Task<Item = unknown, Replay = unknown, Shared = unknown> {
  name: string;
  settings: {
    /** The settings that it takes. A request with any other is refused. */
    schema: z.ZodObject;
    /** Fills in the defaults. Throws an InputError on settings that these players cannot follow. */
    resolve(asked: Settings, players?: Players): Settings;
  };
  /** Called once for each dataset and process. Without it, items share null. */
  share?(dataset: StoredDataset<Item>): Promise<Shared>;
  /** How a tutor is tried on an item. A task without one judges what was really said. */
  protocol?: Protocol<Item, Replay, Shared>;
  /** `replay` is null until the trial has been played. */
  conversation(scene: Scene<Item, Shared>, replay: Replay | null): Conversation;
  /** A trial as plain text: what the tutor was shown, the replay, the gold. */
  describe(scene: Scene<Item, Shared>, replay: Replay | null): Section[];
  /** An item as JSON for a page, where that is not the item itself. */
  view?(scene: Scene<Item, Shared>): unknown;
}

export interface Players {
  tutors: Model[];
  student: Model | null;
}

/** A departure from the benchmark's published protocol. Its results are compared only with their like. */
export interface Variant {
  /** The flag that asks for it. */
  flag: string;
  caveat: string;
}

/** An item with what its dataset shares and its run's settings. */
export interface Scene<Item = unknown, Shared = unknown> {
  item: Item;
  shared: Shared;
  settings: Settings;
}

export interface Played<Item = unknown, Replay = unknown, Shared = unknown> extends Scene<Item, Shared> {
  replay: Replay;
}

export interface Play<Item = unknown, Shared = unknown> extends Scene<Item, Shared> {
  mode: Mode;
  /** Set when the tutor is built in: `always-tell`, `human`. */
  builtinTutor?: string;
  /** What the tutor and the student have answered so far, in order. */
  answers: string[];
  /** For each answer, what it did besides speaking. */
  events?: ReplyEvent[][];
}

export interface Turn {
  role: 'tutor' | 'student';
  /** Built only when a model is to be called. */
  prompt(): Prompt;
  /** What the built-in player with this id says. */
  builtin(id: string): string;
}

export interface Protocol<Item = unknown, Replay = unknown, Shared = unknown> {
  /** Prompt texts by name. The first is the default. */
  modes: Record<string, string>;
  /** The ids of the built-in players. The first student is the default; a task with no student lists none. */
  builtins: { tutor: string[]; student: string[] };
  /** The names of the bundled ways for the student to press the tutor. */
  behaviours?: string[];
  /** Every other prompt text that a player sees under these settings, by name. They are part of a run's identity. */
  prompts(settings: Settings): Record<string, string>;
  variant?(settings: Settings): Variant | undefined;
  /** Pure and cheap. Throws an InputError when this item cannot be played in this mode, which fails the trial. */
  next(play: Play<Item, Shared>): Turn | { replay: Replay };
  /** What a dry run assumes that a player answers. */
  typicalAnswer(scene: Scene<Item, Shared>, role: Turn['role']): string;
}
