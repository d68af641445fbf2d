import { type Ask, enclose } from '@tutorgauge/domain';
import { z } from 'zod';
import instructions from '../prompts/review.md';
import { keyedHash } from './keyed-hash';
import { normalizeWord } from './passage';
import { rewrite, type Span } from './span';

const Verdict = z.enum(['personal', 'harmless']);
const SPANS_IN_A_CALL = 20;
const WORDS_BEFORE = /(?:\S+\s+){0,6}\S*$/;
const WORDS_AFTER = /^\S*(?:\s+\S+){0,6}/;
const CONTEXT_CHARACTERS = 80;

export interface MarkedText {
  text: string;
  spans: Span[];
}

/**
 * Asks a model about the doubtful spans, and gives for each whether it is personal. Spans with the same text that the rules
 * treated alike are one question, so that a person is renamed everywhere or nowhere.
 */
export async function reviewSpans(texts: MarkedText[], ask: Ask, key: Uint8Array): Promise<Map<Span, boolean>> {
  const questions = new Map<string, { excerpt: string; spans: Span[] }>();
  for (const { text, spans } of texts) {
    spans.forEach((span, at) => {
      if (!span.reason) return;
      const topic = `${span.kind} ${span.replacement === null} ${normalizeWord(span.text)}`;
      const near = (): Span[] => spans.slice(Math.max(0, at - CONTEXT_CHARACTERS), at + CONTEXT_CHARACTERS);
      const question = questions.get(topic) ?? { excerpt: buildExcerpt(text, span, near()), spans: [] };
      question.spans.push(span);
      questions.set(topic, question);
    });
  }
  const all = [...questions.values()];
  const personal = new Map<Span, boolean>();
  for (let from = 0; from < all.length; from += SPANS_IN_A_CALL) {
    const batch = all
      .slice(from, from + SPANS_IN_A_CALL)
      .map((question, at) => ({ ...question, tag: `span_${at + 1}` }));
    const tail = batch.map(({ tag, excerpt }) => enclose(tag, excerpt)).join('\n');
    const schema = z.object(Object.fromEntries(batch.map(({ tag }) => [tag, Verdict])));
    const answer = await ask(`review:${keyedHash(key, 'review', tail)}`, { head: instructions, tail }, schema);
    for (const { tag, spans } of batch) for (const span of spans) personal.set(span, answer[tag] !== 'harmless');
  }
  return personal;
}

function buildExcerpt(text: string, { start, end, text: marked }: Span, spans: Span[]): string {
  const before = rewrite(text, spans, Math.max(0, start - CONTEXT_CHARACTERS), start);
  const after = rewrite(text, spans, end, end + CONTEXT_CHARACTERS);
  const unmarked = (words: RegExpExecArray | null): string => (words?.[0] ?? '').replace(/[⟦⟧]/g, '');
  return `${unmarked(WORDS_BEFORE.exec(before))}⟦${marked}⟧${unmarked(WORDS_AFTER.exec(after))}`;
}
