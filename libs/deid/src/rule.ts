import type { Lesson } from './lesson';
import type { Passage } from './passage';
import type { Offer } from './span';

/**
 * The examples are written as the corpus is: a line that starts with `T: ` is the tutor's, and braces mark what must
 * go. A test checks both, and that one of them comes out wrong without the rule.
 */
export interface Rule {
  name: string;
  /** A text from which something is taken. */
  takes: string;
  /** A similar text that is left as it is. */
  leaves: string;
}

/** Offers the spans of one passage that need no weighing against the rest of the lesson. */
export interface Recogniser extends Rule {
  /** What a text must have, in lower case, to hold a find. It spares most texts the search. */
  hint?: RegExp;
  find: (passage: Passage, lesson: Lesson) => Offer[];
}
