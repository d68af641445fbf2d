export { deidentify, type Deidentified, type DeidOptions } from './deidentify';
export { keyedHash } from './keyed-hash';
export { cleanLaterNotes } from './later-notes';
export { loadNameModel, type NameModel } from './name-model';
export { readRoster, type Roster } from './roster';
export { RULES_VERSION } from './rule';
export type { Span, SpanKind } from './span';
export { readWordChoices, WORD_CHOICE_LIMITS, type WordChoices } from './word-choices';
