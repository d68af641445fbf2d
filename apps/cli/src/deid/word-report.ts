import { readContext, WordList, type Deidentified, type Span } from '@tutorgauge/deid';
import type { Transcript } from '@tutorgauge/domain';
import { count, table } from '../terminal/format';

type Example = Record<'text' | 'kind' | 'rule' | 'before' | 'after', string> & { reason: string | null };
type Word = Example & { times: number };

/** What `--list-words` prints, from which a person writes the file for `--keep-words`. */
export class WordReport {
  private readonly replaced = new WordList<Example>();
  private readonly kept = new WordList<Example>();

  add(raw: Transcript, { changes, kept }: Deidentified): void {
    const describe = (span: Span): Example => {
      const { text, kind, rule, reason = null } = span;
      return { text, kind, rule, reason, ...readContext(span, raw) };
    };
    this.replaced.add(changes, describe);
    this.kept.add(kept, describe);
  }

  toData(): Record<'replaced_words' | 'kept_words', Word[]> {
    return { replaced_words: this.replaced.list(), kept_words: this.kept.list() };
  }

  toText(): string[] {
    return [formatWords('Replaced', this.replaced.list()), formatWords('Stays', this.kept.list())];
  }
}

function formatWords(title: string, words: Word[]): string {
  const rows = words.map(({ text, times, rule, reason, before, after }) => [
    text,
    count(times),
    reason ? `${rule}, doubtful` : rule,
    (before + text + after).replace(/\s+/g, ' '),
  ]);
  return rows.length === 0 ? '' : table([title, 'Times', 'Rule', 'Example'], rows);
}
