import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { isTransient } from './database';

const MAX_BATCH = 256;

interface Waiting<In, Out> {
  input: In;
  resolve(output: Out): void;
  reject(error: unknown): void;
}

/**
 * Turns concurrent requests into few queries, one at a time and `spacingMs` apart; an idle batcher does not wait.
 * `run` gives an output for each input, in order.
 */
export function batched<In, Out>(
  run: (inputs: In[]) => Promise<Out[]>,
  spacingMs = (): number => 10,
): (input: In) => Promise<Out> {
  const waiting: Waiting<In, Out>[] = [];
  let draining = false;
  let lastStart = 0;

  async function settle(batch: Waiting<In, Out>[]): Promise<void> {
    try {
      const outputs = await run(batch.map(({ input }) => input));
      batch.forEach((entry, i) => entry.resolve(outputs[i] as Out));
    } catch (error) {
      if (batch.length === 1 || isTransient(error)) return batch.forEach((entry) => entry.reject(error));
      // One bad row must not fail the rest.
      await settle(batch.slice(0, batch.length >> 1));
      await settle(batch.slice(batch.length >> 1));
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    while (waiting.length > 0) {
      const pause = waiting.length < MAX_BATCH ? lastStart + spacingMs() - performance.now() : 0;
      await (pause > 1 ? sleep(pause) : nextTurn());
      lastStart = performance.now();
      await settle(waiting.splice(0, MAX_BATCH));
    }
    draining = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!draining) void drain();
    });
}

/** Does `work` once for all who ask with the same key while they wait. It always starts after they have asked. */
export function coalesced(work: (key: string) => Promise<void>, spacingMs: number): (key: string) => Promise<void> {
  return batched(
    async (keys: string[]) => Promise.all([...new Set(keys)].map(work)),
    () => spacingMs,
  );
}
