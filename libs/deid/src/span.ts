export type SpanKind =
  'name' | 'school' | 'address' | 'email' | 'phone' | 'birthday' | 'date' | 'handle' | 'id' | 'url';

/** A stretch of the original text. It holds that text in the clear, so it is never logged or stored. */
export interface Span {
  field: 'text' | 'speaker' | 'enrichment_label' | 'enrichment_content' | 'note';
  /** The position, from 0, in `turns`, `enrichments` or `notes`, as `field` says. */
  index: number;
  start: number;
  end: number;
  kind: SpanKind;
  text: string;
  /** The name of the rule that decided it. */
  rule: string;
  /** Null when the span was kept. */
  replacement: string | null;
  /** Why the span is doubtful. */
  reason?: string;
}

/** What a rule found in one passage. */
export interface Find {
  start: number;
  end: number;
  kind: SpanKind;
  rule: string;
  /** Why the rule is unsure. */
  doubt?: string;
  /** Set when the text stays unless a review says otherwise. */
  kept?: boolean;
}

/** A find before it is given its recogniser's name. */
export type Offer = Omit<Find, 'rule'>;

/** The finds in order of place. Where two overlap, the surer one grows to cover both. */
export function merged(finds: Find[]): Find[] {
  if (finds.length < 2) return finds;
  const result: Find[] = [];
  for (const find of finds.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (!last || find.start >= last.end) result.push(find);
    else result[result.length - 1] = { ...(rank(find) > rank(last) ? find : last), ...cover(last, find) };
  }
  return result;
}

function rank({ kept, doubt }: Find): number {
  return kept ? 0 : doubt ? 1 : 2;
}

function cover(first: Find, second: Find): Pick<Find, 'start' | 'end'> {
  return { start: first.start, end: Math.max(first.end, second.end) };
}

/** The text from `from` to `to` with the spans, which are in order, replaced. A span that is cut is replaced whole. */
export function rewrite(text: string, spans: Span[], from = 0, to = text.length): string {
  let result = '';
  let at = from;
  for (const { start, end, replacement } of spans) {
    if (replacement === null || end <= from || start >= to) continue;
    result += text.slice(at, Math.max(at, start)) + replacement;
    at = end;
  }
  return result + text.slice(at, Math.max(at, to));
}
