/// <reference lib="es2024.string" />
import type { Transcript } from '@tutorgauge/domain';
import type { Span } from './span';

const CONTEXT_CHARACTERS = 50;

/** The whole text in which a span stands, in the transcript as it was before cleaning. */
export function readField({ field, index }: Pick<Span, 'field' | 'index'>, raw: Transcript, notes: string[]): string {
  const [turn, event] = [raw.turns[index], raw.enrichments[index]];
  if (field === 'note') return notes[index] ?? '';
  if (field === 'text' || field === 'speaker') return turn?.[field] ?? '';
  return (field === 'enrichment_label' ? (event?.label ?? event?.type) : event?.content) ?? '';
}

/** The text on each side of a span, in the clear. */
export function readContext(span: Span, raw: Transcript, notes: string[] = []): Record<'before' | 'after', string> {
  const whole = readField(span, raw, notes);
  const [from, to] = [Math.max(0, span.start - CONTEXT_CHARACTERS), span.end + CONTEXT_CHARACTERS];
  return {
    before: (from > 0 ? '…' : '') + whole.slice(from, span.start).toWellFormed(),
    after: whole.slice(span.end, to).toWellFormed() + (to < whole.length ? '…' : ''),
  };
}
