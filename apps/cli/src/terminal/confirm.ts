import { createInterface } from 'node:readline';

/** Whether a person is there to answer. A script that feeds the command or reads its output is never asked. */
export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY && process.stderr.isTTY);

/** Anything but a yes is a no, Ctrl-C and Ctrl-D included. */
export function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.on('close', () => resolve(false));
    terminal.question(`${question} [y/N] `, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      terminal.close();
    });
  });
}
