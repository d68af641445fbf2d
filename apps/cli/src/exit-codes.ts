import { ApiError } from '@tutorgauge/client';
import { InputError, NotFoundError } from '@tutorgauge/domain';
import { CommanderError } from 'commander';

export const EXIT = { done: 0, failed: 1, badInput: 2, gateDidNotHold: 3 } as const;

/** A path that the user gave cannot be read or written. */
const BAD_PATH = ['ENOENT', 'EACCES', 'EISDIR', 'ENOTDIR', 'EEXIST', 'EROFS'];

export function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof ApiError)
    return error.problem.status < 500 && error.problem.status !== 429 ? EXIT.badInput : EXIT.failed;
  const isMendable = error instanceof InputError || error instanceof NotFoundError;
  return isMendable || BAD_PATH.includes((error as NodeJS.ErrnoException).code ?? '') ? EXIT.badInput : EXIT.failed;
}
