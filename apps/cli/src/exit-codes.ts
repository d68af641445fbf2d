import { ApiError } from '@tutorgauge/client';
import { InputError, NotFoundError } from '@tutorgauge/domain';
import { CommanderError } from 'commander';

export const EXIT = { done: 0, failed: 1, badInput: 2, gateDidNotHold: 3 } as const;

/** A path that the user gave cannot be read or written. */
const BAD_PATH: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'you have no permission',
  EISDIR: 'it is a folder, and a file is needed',
  ENOTDIR: 'a file is in the place of a folder',
  EEXIST: 'it is a file, and a folder is needed',
  EROFS: 'its disk is read-only',
};

export function toExitCode(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof ApiError)
    return error.problem.status < 500 && error.problem.status !== 429 ? EXIT.badInput : EXIT.failed;
  const isMendable = error instanceof InputError || error instanceof NotFoundError;
  return isMendable || ((error as NodeJS.ErrnoException).code ?? '') in BAD_PATH ? EXIT.badInput : EXIT.failed;
}

export function describeError(error: unknown): string {
  const { message, code = '', path } = error as NodeJS.ErrnoException;
  if (code === 'commander.help') return 'Name a command. --help lists them.';
  if (error instanceof CommanderError) return message.replace(/^error: /, '');
  return path && code in BAD_PATH ? `Cannot use ${path}: ${BAD_PATH[code]}. Check the path.` : message;
}
