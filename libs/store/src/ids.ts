import { randomBytes } from 'node:crypto';

/** Short enough to type, and never a secret: what a caller may see is decided by its key. */
export function newId(): string {
  return randomBytes(7).toString('hex');
}
