import { createHash, randomBytes } from 'node:crypto';

/** The secret of a key or a session. */
export const newToken = (): string => randomBytes(32).toString('base64url');

// A token is 256 random bits, so a slow hash would add nothing.
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');
