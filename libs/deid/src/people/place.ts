import type { Passage, Token } from '../passage';

/** What the words around a word say of it. */
export interface Cue {
  /** 3: only a name stands here. 2: mostly a name. 1: a name often does. Below 0: a name hardly can. */
  strength: number;
  /** The word is spoken to, or a speaker calls themself by it, so it is no character of a word problem. */
  present?: boolean;
  /** The speaker says that they know the person: "my brother Tom". */
  acquainted?: boolean;
  /** What follows reads as the object of a verb: "mark the point". */
  verb?: boolean;
}

/** A word in its place. `before` and `after` are the keys around it. */
export interface WordContext {
  passage: Passage;
  at: number;
  token: Token;
  before: string;
  after: string;
  next: string;
  isWord: boolean;
  stops: boolean;
  goesOn: boolean;
  describes: boolean;
}
