#!/usr/bin/env node
import { Console } from 'node:console';
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { toExitCode, EXIT, describeError } from './exit-codes';
import { note } from './terminal/output';
import { createProgram } from './program';
import { useProxy } from './proxy';

// On a machine with much memory, V8 lets the heap grow to four times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=60');
// Optimising PGlite's WebAssembly costs seconds of CPU and 100 MB, and wins back less.
setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
// Standard output is the command's result alone, whatever a library logs.
globalThis.console = new Console(process.stderr);
// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => undefined);

try {
  await useProxy();
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = toExitCode(error);
  const message = describeError(error);
  if (process.exitCode !== EXIT.done && process.argv.includes('--json'))
    process.stdout.write(`${JSON.stringify({ error: message })}\n`);
  if (!(error instanceof CommanderError))
    note(`error: ${process.env['TUTORGAUGE_LOG'] === 'debug' ? (error as Error).stack : message}`);
}
// An abandoned call or an idle connection must not keep a finished command alive.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))),
);
process.exit();
