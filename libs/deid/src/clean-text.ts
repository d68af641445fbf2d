import type { Ask, Transcript } from '@tutorgauge/domain';
import { findAll } from './finds';
import { type Passage, readPassages, type PassageSource } from './passage';
import { nameInventor } from './people/invented-names';
import { reviewSpans } from './review';
import type { Roster } from './roster';
import { rewrite, type Span } from './span';

export interface TextOptions {
  /** The secret from which invented names are derived. */
  key: Uint8Array;
  roster?: Roster;
  /** Teachers' free text about the transcript, to be cleaned with the same invented names. */
  notes?: string[];
  /** A model that decides the doubtful spans. */
  review?: Ask;
}

export interface CleanedText {
  transcript: Transcript;
  notes: string[];
  /** The number of changes of each kind. */
  counts: Record<string, number>;
  changes: Span[];
  /** Spans worth checking by eye. Those that were replaced are in `changes` too. */
  doubtful: Span[];
}

/** Replaces names with invented ones, and other personal details with tags. It is one step of `deidentify`. */
export async function cleanText(
  transcript: Transcript,
  { key, roster, notes = [], review }: TextOptions,
): Promise<CleanedText> {
  const passages = readPassages(listSources(transcript, notes));
  const { finds, surnames } = findAll(passages, roster);
  const invent = nameInventor({ key, transcriptId: transcript.transcript_id, passages, surnames, roster });

  function chooseReplacement(
    { field, byStudent, text: whole }: Passage,
    { kind, text, start }: Omit<Span, 'replacement'>,
  ): string {
    // A speaker's label gets an invented name, because one tag for two speakers would merge them.
    if (kind === 'name' || field === 'speaker') return invent(text);
    // A tutor's row that opens with `[WORD]` is read as a screen event.
    const opensRow = field === 'text' && !byStudent && start <= whole.search(/\S/);
    return opensRow ? `(${kind.toUpperCase()})` : `[${kind.toUpperCase()}]`;
  }

  const marked = passages.map((passage) => {
    const { field, index, text } = passage;
    const spans = (finds.get(passage) ?? []).map(({ start, end, kind, doubt, kept }): Span => {
      const span = { field, index, start, end, kind, text: text.slice(start, end), ...(doubt && { reason: doubt }) };
      return { ...span, replacement: kept ? null : chooseReplacement(passage, span) };
    });
    return { passage, text, spans };
  });
  if (review) {
    const personal = await reviewSpans(marked, review, key);
    for (const { passage, spans } of marked) {
      for (const span of spans)
        if (span.reason) span.replacement = personal.get(span) ? chooseReplacement(passage, span) : null;
    }
  }

  const cleaned = new Map(
    marked.map(({ passage, text, spans }) => [`${passage.field} ${passage.index}`, rewrite(text, spans)]),
  );
  const clean = <T>(field: Span['field'], index: number, absent: T): string | T =>
    cleaned.get(`${field} ${index}`) ?? absent;
  const spans = marked.flatMap((each) => each.spans);
  const changes = spans.filter(({ replacement }) => replacement !== null);
  const counts: Record<string, number> = {};
  for (const { kind } of changes) counts[kind] = (counts[kind] ?? 0) + 1;
  return {
    transcript: {
      ...transcript,
      turns: transcript.turns.map((turn, at) => ({
        ...turn,
        ...(turn.speaker !== undefined && { speaker: clean('speaker', at, '') }),
        text: clean('text', at, ''),
      })),
      enrichments: transcript.enrichments.map((enrichment, at) => ({
        ...enrichment,
        label: clean('enrichment_label', at, null),
        content: clean('enrichment_content', at, null),
      })),
    },
    notes: notes.map((_, at) => clean('note', at, '')),
    counts,
    changes,
    doubtful: spans.filter(({ reason }) => reason),
  };
}

function listSources({ turns, enrichments }: Transcript, notes: string[]): PassageSource[] {
  const sources = (field: Span['field'], texts: (string | null | undefined)[]): PassageSource[] =>
    texts.flatMap((text, index) =>
      text == null ? [] : { field, index, text, byStudent: field === 'text' && turns[index]?.role === 'Student' },
    );
  return [
    ...sources(
      'text',
      turns.map(({ text }) => text),
    ),
    ...sources(
      'speaker',
      turns.map(({ speaker }) => speaker),
    ),
    ...sources(
      'enrichment_label',
      enrichments.map(({ label }) => label),
    ),
    ...sources(
      'enrichment_content',
      enrichments.map(({ content }) => content),
    ),
    ...sources('note', notes),
  ];
}
