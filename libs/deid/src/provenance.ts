import type { TextOptions } from './clean-text';

/** Raise it when the same transcript would be cleaned differently. */
const RULES_VERSION = 2;

/** What a dataset records of how it was de-identified. The chosen words may be names, so they are only counted. */
export function describeRules({
  ner,
  words = {},
}: Pick<TextOptions, 'ner' | 'words'>): Record<string, string | number> {
  return {
    deid_rules_version: RULES_VERSION,
    ...(ner && { name_model: ner.name }),
    ...(words.keep?.length && { words_chosen_to_keep: words.keep.length }),
    ...(words.replace?.length && { words_chosen_to_replace: words.replace.length }),
  };
}

/** The same record from a dataset's provenance, for a dataset that is made of its cleaned text. */
export function inheritRules(provenance: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(provenance).filter(([key]) => /^(?:deid_|name_model|words_chosen_)/.test(key)),
  );
}
