import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A process that a test has started, and so may stop. */
export interface Started {
  pid: number;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  ended: Promise<Ended>;
  stop(signal?: NodeJS.Signals): Promise<Ended>;
}

export function start(program: string, args: string[], options: SpawnOptions = {}): Started {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  return {
    pid: child.pid!,
    output,
    ended,
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

/** The first truthy value of `look`. */
export async function until<T>(
  look: () => T | Promise<T>,
  what = 'a condition',
  ms = 150_000,
): Promise<Exclude<T, false | null | undefined>> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(25)) {
    const value = await look();
    if (value) return value as Exclude<T, false | null | undefined>;
  }
  throw new Error(`Waited ${ms} ms in vain for ${what}.`);
}

/** Waits for a process to print something, and fails with its output if it ends first. */
export async function printed(process: Started, pattern: RegExp): Promise<RegExpExecArray> {
  let hasEnded = false;
  void process.ended.finally(() => (hasEnded = true));
  const look = (): RegExpExecArray | null => pattern.exec(process.output.stdout + process.output.stderr);
  await until(() => hasEnded || look(), String(pattern));
  const found = look();
  if (!found) throw new Error(`A process ended before it printed ${pattern}:\n${process.output.stderr}`);
  return found;
}
