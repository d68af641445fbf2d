import { readField, type Span } from '@tutorgauge/deid';
import type { MarkedText, PreviewTranscript, Transcript } from '@tutorgauge/domain';
import { groupBy } from './annotation';

/** The texts that are cleaned with a transcript, and what each is. */
export type Notes = Record<'places' | 'texts', string[]>;

type Field = Pick<Span, 'field' | 'index'>;
type Row = PreviewTranscript['rows'][number];

export function namePlace({ field, index }: Field, { turns }: Transcript, notes: Notes): string {
  if (field === 'note') return notes.places[index]!;
  if (field === 'text') return `turn ${turns[index]?.turn_number}`;
  return field === 'speaker' ? "a speaker's name" : 'a screen event';
}

/** Every text of a raw transcript with its spans: the turns, each after its events, and then the notes. */
export function markRows(raw: Transcript, notes: Notes, spans: Span[]): Row[] {
  const byField = groupBy(spans, ({ field, index }) => `${field} ${index}`);
  const mark = (at: Field): MarkedText => ({
    text: readField(at, raw, notes.texts),
    spans: (byField.get(`${at.field} ${at.index}`) ?? [])
      .map(({ start, end, kind, replacement, reason = null }) => ({ start, end, kind, replacement, reason }))
      .sort((a, b) => a.start - b.start),
  });
  const toRow = (at: Field, speaker: MarkedText | null): Row => ({
    place: namePlace(at, raw, notes),
    speaker,
    ...mark(at),
  });
  const events = raw.enrichments.map(({ before_turn }, index) => ({
    order: before_turn ?? Number.MAX_SAFE_INTEGER,
    row: toRow({ field: 'enrichment_content', index }, mark({ field: 'enrichment_label', index })),
  }));
  const turns = raw.turns.map(({ turn_number, speaker, role }, index) => ({
    order: turn_number,
    row: toRow({ field: 'text', index }, speaker ? mark({ field: 'speaker', index }) : { text: role, spans: [] }),
  }));
  return [
    ...[...events, ...turns].sort((a, b) => a.order - b.order).map(({ row }) => row),
    ...notes.texts.flatMap((note, index) => (note ? toRow({ field: 'note', index }, null) : [])),
  ];
}
