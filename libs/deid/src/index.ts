export { deidentify, type Deidentified, type DeidOptions } from './deidentify';
export { keyedHash } from './keyed-hash';
export { cleanLaterNotes } from './later-notes';
export { readRoster, type Roster } from './roster';
export type { Span, SpanKind } from './span';
