import { keyedHash } from '@tutorgauge/deid';
import { IdKind, InputError, type BuildContext, type Finding, type Ids } from '@tutorgauge/domain';
import { listSpellings } from './spellings';

/**
 * A file may hold an id or, if it was exported from here, its stored form, and an admin may have given either. The
 * outer hash keeps the stored form, which an old export has too, out of the list of blocks.
 */
function hashBothForms(key: Uint8Array, kind: IdKind, id: string): string[] {
  return [id, keyedHash(key, kind, id)].map((form) => keyedHash(key, `blocked ${kind}`, form));
}

/** What is stored to block an id that someone typed. */
export function hashForBlock(key: Uint8Array, kinds: IdKind[], typed: string): string[] {
  return kinds.flatMap((kind) => listSpellings(kind, typed).flatMap((id) => hashBothForms(key, kind, id)));
}

export function createBlockTest(key: Uint8Array, hashes: string[]): BuildContext['isBlocked'] {
  if (hashes.length === 0) return undefined;
  const blocked = new Set(hashes);
  return (ids) =>
    IdKind.options.some((kind) =>
      ids[kind].some((id) => hashBothForms(key, kind, id).some((hash) => blocked.has(hash))),
    );
}

const REMEDY = 'An admin can lift a block with `tutorgauge students unblock`.';

/** Counts what a build leaves out for its blocked ids. */
export class BlockTally {
  leftOut = 0;
  private admitted = 0;

  /** `unit` is what is counted, in the plural. */
  constructor(
    private readonly isBlocked: BuildContext['isBlocked'],
    private readonly unit: string,
  ) {}

  admits(ids: Ids): boolean {
    const isBlocked = this.isBlocked?.(ids) ?? false;
    this[isBlocked ? 'leftOut' : 'admitted']++;
    return !isBlocked;
  }

  /** Throws if all of the input was left out. */
  requireRest(): void {
    if (this.leftOut > 0 && this.admitted === 0)
      throw new InputError(`All the ${this.unit} (${this.leftOut}) have ids that were erased on request. ${REMEDY}`);
  }

  findings(): Finding[] {
    if (this.leftOut === 0) return [];
    const note = `${this.leftOut} of the ${this.unit} had an id that was erased on request. ${REMEDY}`;
    return [{ title: 'Blocked ids', figures: { left_out_as_erased: this.leftOut }, notes: [note] }];
  }
}
