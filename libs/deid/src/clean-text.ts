import type { Ask, ModelSpan, NameModel, Transcript, WordChoices } from '@tutorgauge/domain';
import { nameInventor } from './invented-names';
import { readLesson } from './lesson';
import type { Passage, PassageSource } from './passage';
import { recognise } from './recognisers';
import { reviewSpans } from './review';
import type { Roster } from './roster';
import { rewrite, type Span } from './span';
import { applyChoices } from './word-choices';

export interface TextOptions {
  /** The secret from which invented names are derived. */
  key: Uint8Array;
  roster?: Roster;
  /** Teachers' free text about the transcript, to be cleaned with the same invented names. */
  notes?: string[];
  /** A model that decides the doubtful spans. */
  review?: Ask;
  /** A local model whose opinion is weighed with the rules'. */
  ner?: NameModel;
  /** Words that a person has chosen to keep or to replace. They overrule the rules and both models. */
  words?: WordChoices;
  /** The names of rules to switch off, to measure what each is worth. */
  without?: string[];
}

export interface CleanedText {
  transcript: Transcript;
  notes: string[];
  /** The number of changes of each kind. */
  counts: Record<string, number>;
  changes: Span[];
  /** Spans worth checking by eye. Those that were replaced are in `changes` too. */
  doubtful: Span[];
  /** Every span that stays though it looks personal: characters, doubtful spans that were kept, and `words.keep`. */
  kept: Span[];
}

/** Replaces names with invented ones, and other personal details with tags. It is one step of `deidentify`. */
export async function cleanText(
  transcript: Transcript,
  { key, roster, notes = [], review, ner, words, without }: TextOptions,
): Promise<CleanedText> {
  const lesson = await readLesson(listSources(transcript, notes), roster, without);
  const { passages } = lesson;
  const { finds, surnames } = await recognise(lesson, await askModel(passages, ner));
  let inventor: ((name: string) => string) | undefined;
  const invent = (name: string): string =>
    (inventor ??= nameInventor({ key, transcript, passages, surnames, roster }))(name);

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
    const found = finds.get(passage) ?? [];
    const spans = (words ? applyChoices(text, found, words) : found).map(({ doubt, kept, ...find }): Span => {
      const span = { field, index, ...find, text: text.slice(find.start, find.end), ...(doubt && { reason: doubt }) };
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

  const cleaned: Partial<Record<Span['field'], string[]>> = {};
  for (const { passage, text, spans } of marked) (cleaned[passage.field] ??= [])[passage.index] = rewrite(text, spans);
  const clean = <T>(field: Span['field'], index: number, absent: T): string | T => cleaned[field]?.[index] ?? absent;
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
    kept: spans.filter(({ replacement }) => replacement === null),
  };
}

/** The model's spans for each distinct text. A speaker's label needs no second opinion. */
async function askModel(passages: Passage[], ner: NameModel | undefined): Promise<Map<string, ModelSpan[]>> {
  const spans = new Map<string, ModelSpan[]>();
  if (!ner) return spans;
  for (const { field, text } of passages)
    if (field !== 'speaker' && !spans.has(text) && /\p{L}{2}/u.test(text)) spans.set(text, await ner.find(text));
  return spans;
}

function listSources({ turns, enrichments }: Transcript, notes: string[]): PassageSource[] {
  const sources = (field: Span['field'], texts: (string | null | undefined)[]): PassageSource[] =>
    texts
      .map((text, index) => ({ field, index, text, byStudent: field === 'text' && turns[index]?.role === 'Student' }))
      .filter((source): source is PassageSource => source.text != null);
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
