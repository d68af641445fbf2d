import type { Span } from './span';
import { foldWord } from './word-choices';

/** Counts spans by their text, in any letter case, across transcripts. It keeps one example of each word. */
export class WordList<Example> {
  private readonly words = new Map<string, { example: Example; doubtful: boolean; times: number }>();

  /** `describe` is called for a word's first span, and again for its first doubtful one. */
  add(spans: Span[], describe: (span: Span) => Example): void {
    for (const span of spans) {
      const [key, doubtful] = [foldWord(span.text), span.reason !== undefined];
      const known = this.words.get(key);
      if (known && (known.doubtful || !doubtful)) known.times++;
      else this.words.set(key, { example: describe(span), doubtful, times: (known?.times ?? 0) + 1 });
    }
  }

  /** The doubtful words first, then the commonest. */
  list(): (Example & { times: number })[] {
    return [...this.words.values()]
      .sort((a, b) => Number(b.doubtful) - Number(a.doubtful) || b.times - a.times)
      .map(({ example, times }) => ({ ...example, times }));
  }
}
