import { randomBytes } from 'node:crypto';

/** Short enough to type. It need not be hard to guess, because a caller's key decides what the caller may see. */
export function newId(): string {
  return randomBytes(7).toString('hex');
}
