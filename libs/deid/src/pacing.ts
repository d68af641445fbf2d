import { setImmediate as nextTurn } from 'node:timers/promises';

const LONGEST_STRETCH_MS = 50;

/** A loop that lets timers and sockets run: the process that cleans a very long transcript also renews its leases. */
export async function forEachPaced<T>(items: readonly T[], work: (item: T, at: number) => void): Promise<void> {
  let since = performance.now();
  for (let at = 0; at < items.length; at++) {
    work(items[at]!, at);
    if (performance.now() - since < LONGEST_STRETCH_MS) continue;
    await nextTurn();
    since = performance.now();
  }
}
