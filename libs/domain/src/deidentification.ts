import { z } from 'zod';

export const WORD_CHOICE_LIMITS = { entries: 10_000, characters: 200 };

const Words = z.array(z.string().max(WORD_CHOICE_LIMITS.characters)).max(WORD_CHOICE_LIMITS.entries);

/** Words or phrases, in any letter case, on which a person overrules the rules. One in both lists is replaced. */
export const WordChoices = z.strictObject({ keep: Words.optional(), replace: Words.optional() });
export type WordChoices = z.infer<typeof WordChoices>;

/** A word that a model takes for part of a person's name. */
export interface ModelSpan {
  start: number;
  end: number;
  probability: number;
}

/** A name-recognition model that runs on this machine. */
export interface NameModel {
  /** What a dataset records: the name on the Hub, or the folder's name without its path. */
  name: string;
  find(text: string): Promise<ModelSpan[]>;
}
