export interface SealedColumn {
  table: string;
  column: string;
  /** What the operator is told goes when the secret is lost. */
  holds: string;
  /** The row stays, and only this value goes. */
  keepsRow?: boolean;
}

/** Every column that only the data key opens. A test holds this list and the entities together. */
export const SEALED_COLUMNS: SealedColumn[] = [
  { table: 'vote', column: 'answer', holds: "teachers' votes and drafts (frozen datasets keep their labels)" },
  { table: 'vote', column: 'draft', holds: 'changes to votes that are not handed in yet' },
  { table: 'dismissal', column: 'reason', holds: 'dismissals of misses' },
  { table: 'job', column: 'input', holds: 'unfinished builds, imports and calibrations' },
  { table: 'job', column: 'failure', holds: 'failed builds, imports and calibrations' },
  { table: 'upload', column: 'listing', holds: 'uploads that are not yet datasets' },
  { table: 'item', column: 'sealed_id', holds: "conversations' ids in your own logs", keepsRow: true },
  { table: 'session', column: 'refresh_token', holds: "people's browser sessions" },
];
