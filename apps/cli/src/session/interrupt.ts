import { EXIT } from '../exit-codes';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Under npm, one Ctrl-C arrives twice: from the terminal and from npm. A second signal within this time is ignored. */
const ECHO_MS = 500;

/** Calls `stop` on the first Ctrl-C or SIGTERM, and exits on a second. Returns a function that ends the watch. */
export function onInterrupt(stop: () => void): () => void {
  let first: number | undefined;
  const handle = (): void => {
    if (first === undefined) stop();
    else if (Date.now() - first > ECHO_MS) process.exit(EXIT.failed);
    first ??= Date.now();
  };
  for (const signal of SIGNALS) process.on(signal, handle);
  return () => SIGNALS.forEach((signal) => process.off(signal, handle));
}
