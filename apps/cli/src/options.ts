import { InvalidArgumentError, type Command } from 'commander';

export interface Globals {
  dataDir: string;
  config?: string;
  server?: string;
  json?: boolean;
}

/** An action that gets a command's own and global options as one object, and then its arguments. */
export function action<Options, Args extends unknown[] = []>(
  perform: (options: Options & Globals, ...args: Args) => Promise<void>,
): (this: Command) => Promise<void> {
  return function () {
    return perform(this.optsWithGlobals(), ...(this.processedArgs as Args));
  };
}

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number, ${most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`}.`,
    );
  };
}

/** A number that is not negative. Money may have its dollar sign. */
export function amount(text: string): number {
  if (/^\$?(\d+\.?\d*|\.\d+)(e-?\d{1,2})?$/i.test(text)) return Number(text.replace('$', ''));
  throw new InvalidArgumentError('Give a number such as 5 or 0.25.');
}

/** For a variadic option whose values may also be joined by commas. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').flatMap((value) => value.trim() || [])];
}

/** For a variadic option of `NAME=VALUE`. A value may hold commas and further equals signs. */
export function assignments(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([A-Za-z_]\w*)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write NAME=VALUE, such as preview=pr-12.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`Give ${name} only once.`);
  return { ...earlier, [name]: value };
}

export const VAR_OPTION = [
  '--var <name=value...>',
  "a value for one of a tutor's vars, such as preview=pr-12",
] as const;

/** `--no-budget` gives false, which the API takes as null. */
export const readBudget = (budget?: number | false): number | null | undefined => (budget === false ? null : budget);
