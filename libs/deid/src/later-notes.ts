import type { Transcript } from '@tutorgauge/domain';
import { cleanText } from './clean-text';
import { rewrite, type Span, type SpanKind } from './span';
import { CASELESS, CASELESS_RUN } from './words/scripts';

export interface LaterNotesOptions {
  key: Uint8Array;
  /** What the notes are about, already de-identified. */
  about: Transcript;
  /** Kinds of detail that the notes need. */
  keep?: SpanKind[];
}

/** Splits words where the script changes too, because an invented name in Chinese text has no spaces around it. */
const WORD = new RegExp(String.raw`${CASELESS_RUN}|(?:(?!${CASELESS})[\p{L}\p{N}])+`, 'gu');

const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/**
 * Cleans what people wrote after reading de-identified text. A name that stands in that text stays, since it is an
 * invented one or a word problem's, and a second invented name would part the note from its subject.
 */
export async function cleanLaterNotes(
  notes: string[],
  { key, about, keep = [] }: LaterNotesOptions,
): Promise<string[]> {
  const { changes } = await cleanText(about, { key, notes });
  const known = new Set(about.turns.flatMap(({ text }) => wordsIn(text)));
  const stays = ({ kind, text }: Span): boolean =>
    keep.includes(kind) || (kind === 'name' && wordsIn(text).every((word) => known.has(word)));
  const spans = notes.map((): Span[] => []);
  for (const span of changes) if (span.field === 'note' && !stays(span)) spans[span.index]?.push(span);
  return notes.map((note, index) => rewrite(note, spans[index] ?? []));
}
