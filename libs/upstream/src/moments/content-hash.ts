import { createHash } from 'node:crypto';
import type { Moment } from '@tutorgauge/tasks/moments';

/** Upstream's `content_hash`. Add the moments in the order of their file. */
export class ContentHasher {
  private readonly hash = createHash('sha256');

  add({ id, context, dimension, student, rubric, provenance }: Moment): void {
    const cut_votes = Object.fromEntries(provenance.cut_votes.map(({ cut_turn, votes }) => [cut_turn, votes]));
    const record = { id, context, dimension, student, rubric, provenance: { ...provenance, cut_votes } };
    this.hash.update(`${canonical(record)}\n`);
  }

  digest(): string {
    return this.hash.digest('hex');
  }
}

/** A dataset's hash. Answers change what judges find, so they count; without any, it is upstream's. */
export function withAnswers(contentHash: string, answers: Map<string, string>): string {
  if (answers.size === 0) return contentHash;
  const hash = createHash('sha256').update(contentHash);
  for (const entry of answers) hash.update(JSON.stringify(entry));
  return hash.digest('hex');
}

/** Python's `json.dumps(value, sort_keys=True, ensure_ascii=False)`, in which the key "10" comes before "9". */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(', ')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}: ${canonical(field)}`).join(', ')}}`;
}
