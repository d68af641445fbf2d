import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { isTransient } from './faults';

const MAX_BATCH = 256;

interface PendingInput<In, Out> {
  input: In;
  resolve(output: Out): void;
  reject(error: unknown): void;
}

/**
 * Merges concurrent requests into few calls of `run`, which gives an output for each input, in order. One call runs at
 * a time, and each starts at least `spacingMs` after the last, unless its batch is full.
 */
export function batched<In, Out>(
  run: (inputs: In[]) => Promise<Out[]>,
  spacingMs = (): number => 10,
): (input: In) => Promise<Out> {
  const waiting: PendingInput<In, Out>[] = [];
  let draining = false;
  let lastStart = 0;

  async function runBatch(batch: PendingInput<In, Out>[]): Promise<void> {
    try {
      const outputs = await run(batch.map(({ input }) => input));
      batch.forEach((entry, i) => entry.resolve(outputs[i] as Out));
    } catch (error) {
      if (batch.length === 1 || isTransient(error)) return batch.forEach((entry) => entry.reject(error));
      // Each half is tried by itself, so that one bad row does not fail the rest.
      await runBatch(batch.slice(0, batch.length >> 1));
      await runBatch(batch.slice(batch.length >> 1));
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    while (waiting.length > 0) {
      const pause = waiting.length < MAX_BATCH ? lastStart + spacingMs() - performance.now() : 0;
      await (pause > 1 ? sleep(pause) : nextTurn());
      lastStart = performance.now();
      await runBatch(waiting.splice(0, MAX_BATCH));
    }
    draining = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!draining) void drain();
    });
}

/** Requests with the same key share one call of `work`. It starts after they were made, so it sees their writes. */
export function coalesced(work: (key: string) => Promise<void>, spacingMs: number): (key: string) => Promise<void> {
  return batched(
    async (keys: string[]) => Promise.all([...new Set(keys)].map(work)),
    () => spacingMs,
  );
}
