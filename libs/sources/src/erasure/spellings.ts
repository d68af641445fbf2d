import type { IdKind } from '@tutorgauge/domain';
import { withoutPointZero } from '@tutorgauge/readers';
import { plainSpelling } from '../answers/id';

const FILE_EXTENSION = /\.(?:csv|tsv|xlsx|json|jsonl|ndjson|vtt|srt|docx|txt|md)$/i;

/** The ways in which a file may have spelled an id that someone typed. A transcript's is often its file's stem. */
export function listSpellings(kind: IdKind, typed: string): string[] {
  const plain = withoutPointZero(plainSpelling(typed));
  const ids = [typed, plain, plain.normalize('NFD'), ...(/^\d+$/.test(plain) ? [`${plain}.0`] : [])];
  return [...new Set(kind === 'student' ? ids : ids.flatMap((id) => [id, id.replace(FILE_EXTENSION, '')]))];
}
